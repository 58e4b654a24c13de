// @ts-nocheck
/** The element's shadow tree: the picture, and the controls around it. */

import { html, setText } from "../dom.js";
import { PICTURE_STYLE } from "../drawing/colours.js";
import { Picture } from "../drawing/picture.js";
import { snapshot } from "../drawing/snapshot.js";
import { SILENCE } from "../viewer.js";
import { button, icon } from "./icons.js";
import { Signs, Verdicts } from "./signs.js";
import { Sources } from "./sources.js";
import { PANEL_STYLE } from "./style.js";
import { togglePlay, Transport } from "./transport.js";
import { frameDescription, stateDescription, targetName } from "./wording.js";

const sheet = new CSSStyleSheet();
sheet.replaceSync(PICTURE_STYLE + PANEL_STYLE);

const KEYS = {
  " ": togglePlay,
  ArrowLeft: (tract) => tract.step(-1),
  ArrowRight: (tract) => tract.step(1),
  Home: (tract) => tract.step(-Infinity),
  End: (tract) => tract.step(Infinity),
};
const AT_REST = { phone: null, contacts: [], voiced: false, nasal: false, unsure: false };

export class Panel {
  #tract;
  #viewer;
  #root;
  #transport;
  #sources;
  #verdicts;
  #signs = new Signs();
  #picture = new Picture();
  #drawn = [];
  #frame = AT_REST;
  #tools = {
    closeup: button("closeup", "Close-up", () => (this.#tract.closeup = !this.#tract.closeup)),
    mirror: button("mirror", "Mirror", () => (this.#tract.mirror = !this.#tract.mirror)),
    keep: button("keep", "Keep this shape as the target", () => this.#tract.keepShape(!this.#viewer.kept)),
    save: button("save", "Save a picture", () => this.#save()),
  };
  #targetNote = html("p", { class: "note" }, icon("target"), html("span"));
  #doubtNote = html("p", { class: "note" }, icon("unsure"), "Not sure");
  #meter = html("meter", { "aria-label": "Microphone level" });
  #status = html("span", { role: "status" });
  #narration = html("p", { class: "unseen", "aria-live": "polite" });
  #message = html("span", { role: "alert" });
  #retry = html("button", { type: "button", part: "button", click: () => this.#tryAgain() }, "Try again");
  #problem = html("div", { class: "problem", part: "problem" }, this.#message, this.#retry);

  constructor(tract, viewer) {
    [this.#tract, this.#viewer] = [tract, viewer];
    [this.#transport, this.#sources, this.#verdicts] = [Transport, Sources, Verdicts].map(
      (Part) => new Part(tract),
    );
    for (const [name, tool] of Object.entries(this.#tools)) tool.dataset.control = name;
    this.#picture.element.setAttribute("tabindex", 0);
    this.#picture.element.addEventListener("keydown", (event) => this.#press(event));
    this.#root = tract.attachShadow({ mode: "open" });
    this.#root.adoptedStyleSheets = [sheet];
    this.#root.append(
      html(
        "div",
        { class: "stage" },
        this.#picture.element,
        html("div", { class: "notes" }, this.#targetNote, this.#doubtNote),
        html("div", { class: "tools" }, ...Object.values(this.#tools)),
      ),
      this.#signs.element,
      this.#problem,
      this.#transport.element,
      this.#verdicts.element,
      this.#sources.element,
      html("p", { class: "status", part: "status", "data-control": "status" }, this.#meter, this.#status),
      this.#narration,
    );
  }

  /** Brings everything up to date, and returns the frame if a new one was drawn. */
  render() {
    const frame = this.#draw();
    const { state, problem, kept, target, listening, loudness, loaded } = this.#viewer;
    const { mirror, closeup, controls } = this.#tract;
    const wanted = controls?.split(/[\s,]+/).filter(Boolean);
    for (const control of this.#root.querySelectorAll("[data-control]")) {
      control.hidden = Boolean(wanted?.length) && !wanted.includes(control.dataset.control);
    }
    for (const [name, on] of Object.entries({ mirror, closeup, keep: Boolean(kept) }))
      this.#tools[name].ariaPressed = on;
    this.#tools.save.disabled = this.#tools.keep.disabled = this.#frame === AT_REST;
    this.#targetNote.hidden = !kept && !target;
    setText(this.#targetNote.lastChild, kept || !target ? "Kept shape" : `Target: ${targetName(target)}`);
    this.#doubtNote.hidden = !this.#frame.unsure;
    this.#signs.render(this.#frame);
    this.#transport.render(this.#frame.phone);
    this.#verdicts.render(loaded.sounds);
    this.#sources.render();
    this.#meter.hidden = !listening;
    this.#meter.value = loudness;
    setText(this.#status, problem ? "" : stateDescription(this.#viewer));
    setText(this.#message, problem?.message ?? "");
    this.#problem.classList.toggle("unseen", !problem);
    this.#retry.hidden = !problem || problem.code === "bad-input";
    // Speech changes too fast to be read out, so only a still picture is described.
    const description = state === "playing" || listening ? "" : frameDescription(this.#frame);
    this.#picture.element.setAttribute("aria-label", `The inside of a mouth, from the side. ${description}`);
    if (this.#root.activeElement) setText(this.#narration, loaded.clip ? description : "");
    return frame;
  }

  snapshot(size) {
    return snapshot(this.#picture.element, size);
  }

  #draw() {
    const { mirror, closeup } = this.#tract;
    const { shape, overlay } = this.#viewer;
    const key = [shape?.fixed, shape?.time, overlay?.fixed, overlay?.time, mirror, closeup];
    if (!shape || key.every((value, index) => value === this.#drawn[index])) return null;
    this.#drawn = key;
    const label = shape.phone === SILENCE ? "" : (shape.phone ?? "");
    const { contacts, voicing, nasal, trust } = this.#picture.draw(shape, {
      overlay,
      label,
      mirror,
      closeup,
    });
    this.#frame = {
      time: shape.time,
      phone: shape.phone,
      contours: shape.contours,
      contacts: contacts.map(({ name }) => name),
      voiced: shape.voicing === null ? null : voicing > 0.5,
      nasal: nasal > 0.5,
      unsure: trust < 0.5,
    };
    return this.#frame;
  }

  #press(event) {
    const action = KEYS[event.key];
    if (!action || !this.#tract.clip || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action(this.#tract);
  }

  async #tryAgain() {
    // The button is about to vanish, and would take the keyboard's place in the page with it.
    this.#picture.element.focus({ preventScroll: true });
    if (await this.#tract.retry()) this.#tract.play();
  }

  async #save() {
    const address = URL.createObjectURL(await this.#tract.picture());
    html("a", { href: address, download: "vocal-tract.png" }).click();
    setTimeout(() => URL.revokeObjectURL(address), 60_000);
  }
}

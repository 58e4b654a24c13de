/** The element's shadow tree: the picture, and the controls around it. */

import { SILENCE } from "../clip.js";
import { html, setText } from "../dom.js";
import { PICTURE_STYLE } from "../drawing/colours.js";
import { Picture } from "../drawing/picture.js";
import { showsNasalAir } from "../drawing/reading.js";
import { snapshot } from "../drawing/snapshot.js";
import { Feedback } from "./feedback.js";
import { FEEDBACK_STYLE } from "./feedback-style.js";
import { button, icon, relabel } from "./icons.js";
import { Signs } from "./signs.js";
import { Sources } from "./sources.js";
import { PANEL_STYLE } from "./style.js";
import { togglePlay, Transport } from "./transport.js";
import { frameDescription, speaker, targetName } from "./wording.js";

/** @import { Viewer } from "../viewer.js" */
/** @import { Frame, VocalTract, Wording } from "../vocal-tract.js" */

const sheet = new CSSStyleSheet();
sheet.replaceSync(PICTURE_STYLE + PANEL_STYLE + FEEDBACK_STYLE);

/** @type {Record<string, (tract: VocalTract) => void>} */
const KEYS = {
  " ": togglePlay,
  ArrowLeft: (tract) => tract.step(-1),
  ArrowRight: (tract) => tract.step(1),
  Home: (tract) => tract.step(-Infinity),
  End: (tract) => tract.step(Infinity),
};
/** @type {Frame} */
const BLANK = {
  time: 0,
  phone: null,
  contours: {},
  contacts: [],
  voiced: false,
  nasal: false,
  unsure: false,
  nearness: null,
};

export class Panel {
  #tract;
  #viewer;
  #root;
  #transport;
  #sources;
  #feedback;
  #signs = new Signs();
  #picture = new Picture();
  #say = speaker(null);
  /** @type {unknown[]} */
  #drawn = [];
  #frame = BLANK;
  #tools = {
    closeup: button(() => (this.#tract.closeup = !this.#tract.closeup)),
    mirror: button(() => (this.#tract.mirror = !this.#tract.mirror)),
    keep: button(() => this.#tract.keepShape(!this.#viewer.kept)),
    save: button(() => this.#save()),
  };
  #targetNote = html("p", { class: "note" }, icon("target"), html("span"));
  #doubtNote = html("p", { class: "note" }, icon("unsure"), html("span"));
  #narration = html("p", { class: "unseen", "aria-live": "polite" });

  /**
   * @param {VocalTract} tract
   * @param {Viewer} viewer
   */
  constructor(tract, viewer) {
    this.#tract = tract;
    this.#viewer = viewer;
    this.#transport = new Transport(tract);
    this.#sources = new Sources(tract, viewer);
    this.#feedback = new Feedback(viewer, () => this.#picture.element.focus({ preventScroll: true }));
    for (const [name, tool] of Object.entries(this.#tools)) tool.dataset.control = name;
    this.#picture.element.setAttribute("tabindex", "0");
    this.#picture.element.addEventListener("keydown", (event) => this.#press(event));
    this.#root = tract.attachShadow({ mode: "open" });
    this.#root.adoptedStyleSheets = [sheet];
    const stage = html(
      "div",
      { class: "stage" },
      this.#picture.element,
      html("div", { class: "notes" }, this.#targetNote, this.#doubtNote),
      html("div", { class: "tools" }, ...Object.values(this.#tools)),
    );
    const controls = html(
      "div",
      { class: "controls" },
      this.#signs.element,
      this.#transport.element,
      this.#sources.buttons,
      this.#feedback.element,
      this.#sources.form,
    );
    this.#root.append(html("div", { class: "layout" }, stage, controls), this.#narration);
  }

  /** @param {Wording | null} wording */
  reword(wording) {
    this.#say = speaker(wording);
  }

  /** Brings everything up to date, and returns the frame if a new one was drawn. */
  render() {
    const [frame, say] = [this.#draw(), this.#say];
    const { state, kept, shownTarget, shape, microphoneFor, shown } = this.#viewer;
    const { mirror, closeup, controls } = this.#tract;
    const wanted = controls?.split(/[\s,]+/).filter(Boolean) ?? [];
    for (const control of this.#root.querySelectorAll("[data-control]")) {
      control.toggleAttribute(
        "hidden",
        wanted.length > 0 && !wanted.includes(`${control.getAttribute("data-control")}`),
      );
    }
    for (const name of /** @type {const} */ (["closeup", "mirror", "keep", "save"])) {
      relabel(this.#tools[name], name, say(name));
      if (name !== "save")
        this.#tools[name].ariaPressed = String({ mirror, closeup, keep: Boolean(kept) }[name]);
    }
    this.#tools.save.disabled = this.#tools.keep.disabled = this.#frame === BLANK;
    const dashes = kept
      ? say("kept")
      : shownTarget && say("target", { target: targetName(say, shownTarget.aim) });
    this.#targetNote.hidden = !dashes;
    setText(this.#targetNote.children[1], dashes ?? "");
    this.#doubtNote.hidden = !this.#frame.unsure;
    setText(this.#doubtNote.children[1], say("notSure"));
    this.#signs.render(say, this.#frame, !shape || showsNasalAir(shape));
    this.#transport.render(say, this.#frame.phone);
    this.#sources.render(say);
    this.#feedback.render(say);
    // Speech changes too fast to be read out, so only a still picture is described.
    const description = state === "playing" || microphoneFor ? "" : frameDescription(say, this.#frame);
    this.#picture.element.setAttribute("aria-label", `${say("picture")} ${description}`);
    if (this.#root.activeElement) setText(this.#narration, shown.clip ? description : "");
    return frame;
  }

  /** @param {number} size */
  snapshot(size) {
    return snapshot(this.#picture.element, size);
  }

  #draw() {
    const { mirror, closeup } = this.#tract;
    const { shape, overlay, nearness } = this.#viewer;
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
      contacts: /** @type {Frame["contacts"]} */ (contacts.map(({ name }) => name)),
      voiced: shape.voicing === null ? null : voicing > 0.5,
      nasal: nasal > 0.5,
      unsure: trust < 0.5,
      nearness,
    };
    return this.#frame;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const action = KEYS[event.key];
    if (!action || !this.#tract.clip || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action(this.#tract);
  }

  async #save() {
    const address = URL.createObjectURL(await this.#tract.picture());
    html("a", { href: address, download: "vocal-tract.png" }).click();
    setTimeout(() => URL.revokeObjectURL(address), 60_000);
  }
}

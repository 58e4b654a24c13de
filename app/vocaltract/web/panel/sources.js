/** Where speech comes from: the microphone, a file or the keyboard. What comes from here is played. */

import { html, setText } from "../dom.js";
import { button, relabel } from "./icons.js";
import { typedInput } from "./wording.js";

/** @import { Viewer } from "../viewer.js" */
/** @import { VocalTract } from "../vocal-tract.js" */
/** @import { Say } from "./wording.js" */

const DOUBLE_TAP_MS = 500;
const PLAY = { play: true };

/** @type {(name: string, click: (event: MouseEvent) => unknown) => HTMLButtonElement} */
const source = (name, click) => button(click, { class: "worded", "data-control": name });

export class Sources {
  #record = source("record", (event) =>
    this.#toggle(event, "record", () => this.#viewer.record(this.#tract.maxSeconds, PLAY)),
  );
  #live = source("live", (event) => this.#toggle(event, "live", () => this.#viewer.goLive()));
  #file = html("input", { type: "file", hidden: "", change: () => this.#send() });
  #upload = source("upload", () => this.#file.click());
  #word = html("input", {
    type: "text",
    required: "",
    autocapitalize: "off",
    autocomplete: "off",
    autocorrect: "off",
    spellcheck: false,
  });
  #show = html("button", { part: "button" });
  buttons = html("div", { class: "row sources" }, this.#record, this.#live, this.#upload, this.#file);
  form = html(
    "form",
    { class: "row", "data-control": "type", submit: (event) => this.#type(event) },
    this.#word,
    this.#show,
  );
  #lastTap = { control: "", time: -Infinity };
  #tract;
  #viewer;

  /**
   * @param {VocalTract} tract
   * @param {Viewer} viewer
   */
  constructor(tract, viewer) {
    this.#tract = tract;
    this.#viewer = viewer;
  }

  /** @param {Say} say */
  render(say) {
    for (const [name, element] of /** @type {const} */ ([
      ["record", this.#record],
      ["live", this.#live],
    ])) {
      const shown = this.#viewer.microphoneFor === name ? "stop" : name;
      relabel(element, shown, say(shown));
      element.classList.toggle("listening", shown === "stop");
    }
    this.#record.classList.toggle("primary", Boolean(this.#viewer.target));
    relabel(this.#upload, "upload", say("upload"));
    Object.assign(this.#word, { ariaLabel: say("typeLabel"), placeholder: say("typeHint") });
    setText(this.#show, say("show"));
  }

  /** @type {(event: MouseEvent, control: "record" | "live", start: () => unknown) => void} */
  #toggle({ timeStamp }, control, start) {
    if (control === this.#lastTap.control && timeStamp - this.#lastTap.time < DOUBLE_TAP_MS) return;
    this.#lastTap = { control, time: timeStamp };
    if (this.#viewer.microphoneFor === control) this.#viewer.stop();
    else start();
  }

  #send() {
    const audio = this.#file.files?.[0];
    // Choosing the same file again is a change only once the choice is cleared.
    this.#file.value = "";
    if (audio) this.#viewer.load({ audio }, PLAY);
  }

  /** @param {SubmitEvent} event */
  #type(event) {
    event.preventDefault();
    if (this.#word.value.trim()) this.#viewer.load(typedInput(this.#word.value), PLAY);
  }
}

// @ts-nocheck
/** Where speech comes from: the microphone, a file or the keyboard. */

import { html } from "../dom.js";
import { button, relabel } from "./icons.js";
import { typedInput } from "./wording.js";

export class Sources {
  #tract;
  #record = this.#button("record", "Record", () => this.#toggle("recording", () => this.#tract.record()));
  #live = this.#button("live", "Live", () => this.#toggle("live", () => this.#tract.goLive()));
  #file = html("input", { type: "file", hidden: "", change: () => this.#upload() });
  #word = html("input", {
    type: "text",
    "aria-label": "A word, or phonemes between slashes",
    placeholder: "Type a word, or /ʃ i p/",
    required: "",
    autocapitalize: "off",
    autocomplete: "off",
    autocorrect: "off",
    spellcheck: false,
  });
  element = html(
    "div",
    { class: "sources" },
    html(
      "div",
      { class: "row" },
      this.#record,
      this.#live,
      this.#button("upload", "Upload", () => this.#file.click()),
      this.#file,
    ),
    html(
      "form",
      { class: "row", "data-control": "type", submit: (event) => this.#type(event) },
      this.#word,
      html("button", { part: "button" }, "Show"),
    ),
  );

  constructor(tract) {
    this.#tract = tract;
  }

  render() {
    const [recording, live] = ["recording", "live"].map((state) => this.#tract.state === state);
    relabel(this.#record, recording ? "stop" : "record", recording ? "Stop" : "Record");
    relabel(this.#live, live ? "stop" : "live", live ? "Stop" : "Live");
    this.#record.classList.toggle("listening", recording);
    this.#live.classList.toggle("listening", live);
  }

  #button(name, label, click) {
    const element = button(name, label, click, { worded: true });
    element.dataset.control = name;
    return element;
  }

  #toggle(state, start) {
    if (this.#tract.state === state) this.#tract.stop();
    else this.#playOnceLoaded(start());
  }

  #upload() {
    const [audio] = this.#file.files;
    // Choosing the same file again is a change only once the choice is cleared.
    this.#file.value = "";
    if (audio) this.#playOnceLoaded(this.#tract.load({ audio }));
  }

  #type(event) {
    event.preventDefault();
    if (this.#word.value.trim()) this.#playOnceLoaded(this.#tract.load(typedInput(this.#word.value)));
  }

  async #playOnceLoaded(loading) {
    if (await loading) this.#tract.play();
  }
}

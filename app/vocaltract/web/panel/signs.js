// @ts-nocheck
/** The picture's key, which lights up with it, and a comparison's verdict on each sound. */

import { html, setText } from "../dom.js";
import { icon } from "./icons.js";
import { verdictDescription } from "./wording.js";

export class Signs {
  #signs = Object.fromEntries(
    ["contact", "voice", "nasal"].map((name) => [
      name,
      html("li", { class: `sign-${name}` }, icon(name), html("span")),
    ]),
  );
  // The picture's own description says the same.
  element = html(
    "ul",
    { class: "signs", "aria-hidden": true, "data-control": "signs" },
    ...Object.values(this.#signs),
  );

  render({ contacts, voiced, nasal }) {
    this.#set("contact", contacts.length > 0, contacts[0] ?? "No touch");
    this.#set("voice", voiced === true, voiced ? "Voice on" : "Voice off");
    this.#set("nasal", nasal, nasal ? "Air in nose" : "No nose air");
    this.#signs.voice.hidden = voiced === null;
  }

  #set(name, lit, text) {
    this.#signs[name].classList.toggle("lit", lit);
    setText(this.#signs[name].lastChild, text);
  }
}

export class Verdicts {
  element = html("div", {
    class: "verdicts",
    role: "group",
    "aria-label": "Sounds of the target",
    "data-control": "sounds",
  });
  #tract;
  #sounds = null;

  constructor(tract) {
    this.#tract = tract;
  }

  render(sounds) {
    if (sounds !== this.#sounds)
      this.element.replaceChildren(...(sounds ?? []).map((sound) => this.#button(sound)));
    this.#sounds = sounds;
    const time = this.#tract.currentTime;
    sounds?.forEach(({ start, end }, index) => {
      this.element.children[index].classList.toggle("current", start <= time && time < end);
    });
  }

  #button(sound) {
    const click = () => {
      this.#tract.pause();
      this.#tract.currentTime = (sound.start + sound.end) / 2;
    };
    const attributes = {
      type: "button",
      part: "button",
      class: sound.verdict,
      "aria-label": verdictDescription(sound),
      click,
    };
    return html(
      "button",
      attributes,
      icon(sound.verdict),
      html("b", {}, sound.symbol),
      sound.verdict === "wrong" ? ` ${sound.cue}` : "",
    );
  }
}

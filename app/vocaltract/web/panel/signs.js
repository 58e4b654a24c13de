/** The picture's key, which lights up with it, and the live view's gauge. */

import { html, setText } from "../dom.js";
import { icon } from "./icons.js";

/** @import { Target } from "../target.js" */
/** @import { Frame } from "../vocal-tract.js" */
/** @import { Say } from "./wording.js" */

// Under 1% of other sounds reach the second of these probabilities, and 4% the first.
const NEAR = 0.1;
const THERE = 0.4;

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

  /** @type {(say: Say, frame: Frame, showsNasalAir: boolean) => void} */
  render(say, { contacts, voiced, nasal }, showsNasalAir) {
    this.#set("contact", contacts.length > 0, say(contacts[0] ?? "noTouch"));
    this.#set("voice", voiced === true, say(voiced ? "voiceOn" : "voiceOff"));
    this.#set("nasal", nasal, say(nasal ? "noseAir" : "noNoseAir"));
    this.#signs.voice.hidden = voiced === null;
    this.#signs.nasal.hidden = !showsNasalAir;
  }

  /** @type {(name: string, lit: boolean, text: string) => void} */
  #set(name, lit, text) {
    this.#signs[name].classList.toggle("lit", lit);
    setText(this.#signs[name].children[1], text);
  }
}

export class Nearness {
  #bar = html("div");
  #text = html("span");
  #gauge = html("div", { part: "nearness", role: "meter" }, this.#bar, this.#text);
  element = html("div", { class: "nearness", "data-control": "sounds" }, this.#gauge);

  /** @type {(say: Say, target: Target | null, nearness: number | null) => void} */
  render(say, target, nearness) {
    this.#gauge.hidden = !target?.sound;
    if (!target?.sound) return;
    const letters = target.spelling?.sounds.find((sound) => sound.in_focus)?.letters;
    const level = nearness === null ? null : nearness >= THERE ? "there" : nearness >= NEAR ? "near" : "far";
    const text = say(level ?? (letters ? "holdFocus" : "holdFirst"), { letters });
    // The root gives the low probabilities, where a learner begins, their share of the bar.
    const percent = Math.round(100 * Math.sqrt(nearness ?? 0));
    Object.assign(this.#gauge, {
      className: level ?? "",
      ariaLabel: say("nearness"),
      ariaValueNow: percent,
      ariaValueText: text,
    });
    this.#bar.style.width = `${percent}%`;
    setText(this.#text, text);
  }
}

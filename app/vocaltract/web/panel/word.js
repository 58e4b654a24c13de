/** The word to say, and after an attempt its marked letters, with one cue at a time. */

import { html, setText } from "../dom.js";
import { button, icon } from "./icons.js";
import { marksOf, needingCues } from "./marks.js";
import { measurements } from "./measurements.js";

/** @import { Extra, Saying, Sound } from "../vocal-tract.js" */
/** @import { Mark } from "./marks.js" */
/** @import { Say } from "./wording.js" */

/** @type {(say: Say, mark: Mark) => string} */
const advice = (say, { sound, kind }) => (sound?.cue ? say("cue", { ...sound, kind }) : say(kind ?? "right"));

export class Word {
  letters = html("div", { class: "letters", "data-control": "sounds" });
  #cueLetters = html("b");
  #cueText = html("span");
  #next = button(() => this.#pick(this.#cues[(this.#cueIndex + 1) % this.#cues.length]));
  #cue = html(
    "div",
    { class: "cue", part: "cue" },
    html("p", { role: "log" }, this.#cueLetters, this.#cueText),
    this.#next,
  );
  #summary = html("summary");
  #numbers = html("div");
  #details = html("details", {}, this.#summary, this.#numbers);
  advice = html("div", { "data-control": "sounds" }, this.#cue, this.#details);
  /** @type {Map<Mark, HTMLButtonElement>} */
  #buttons = new Map();
  /** @type {Mark[]} */
  #cues = [];
  /** @type {Mark | null} */
  #picked = null;
  /** @type {unknown[]} */
  #built = [];
  #onPick;

  /** @param {(sound: Sound | Extra) => void} onPick */
  constructor(onPick) {
    this.#onPick = onPick;
  }

  get #cueIndex() {
    return this.#picked ? this.#cues.indexOf(this.#picked) : -1;
  }

  /**
   * @param {Say} say
   * @param {{judged: Saying | null, spelling: Saying | null, name: string, time: number}} view
   */
  render(say, { judged, spelling, name, time }) {
    const key = [say, judged, spelling, name];
    if (key.some((value, index) => value !== this.#built[index])) {
      this.#built = key;
      this.#build(say, judged ?? spelling, name, Boolean(judged));
    }
    for (const [mark, element] of this.#buttons) {
      element.classList.toggle(
        "current",
        Boolean(mark.sound && mark.sound.start <= time && time < mark.sound.end),
      );
      element.ariaPressed = String(mark === this.#picked);
    }
    this.#renderCue(say);
  }

  /** @type {(say: Say, saying: Saying | null, name: string, judged: boolean) => void} */
  #build(say, saying, name, judged) {
    const words = saying ? marksOf(saying) : [];
    this.#buttons.clear();
    this.#cues = judged ? needingCues(words.flat()) : [];
    this.#picked = this.#cues[0] ?? null;
    const focused = words.flat().some(({ sound, counts }) => sound && !counts);
    /** @param {Mark} mark */
    const tile = (mark) =>
      judged && mark.kind
        ? this.#button(say, mark)
        : html("span", { class: focused && mark.counts ? "focus" : "" }, mark.letters);
    const tiles = saying ? words.map((marks) => marks.map(tile)) : name ? [[html("span", {}, name)]] : [];
    this.letters.replaceChildren(
      ...tiles.map((each) => html("div", { class: "word", part: "word" }, ...each)),
    );
    this.letters.classList.toggle("judged", judged);
    this.letters.style.setProperty("--letters", String(this.letters.textContent?.length || 1));
    this.letters.style.setProperty("--tiles", String(this.#buttons.size));
    this.letters.role = judged ? "group" : null;
    this.letters.ariaLabel = judged ? say("sounds") : null;
    this.#measure(say);
  }

  /** @type {(say: Say, mark: Mark) => HTMLButtonElement} */
  #button(say, mark) {
    const element = button(() => this.#pick(mark), {
      part: "letter",
      class: mark.counts ? `${mark.kind}` : "aside",
      "aria-label": `${mark.letters || say("extra")}: ${advice(say, mark)}`,
    });
    element.append(html("span", {}, mark.letters), mark.counts || !mark.letters ? icon(`${mark.kind}`) : "");
    this.#buttons.set(mark, element);
    return element;
  }

  /** @param {Mark} mark */
  #pick(mark) {
    this.#picked = mark;
    this.#measure(/** @type {Say} */ (this.#built[0]));
    if (mark.sound) this.#onPick(mark.sound);
  }

  /** @param {Say} say */
  #measure(say) {
    const { sound } = this.#picked ?? [...this.#buttons.keys()].find(({ counts }) => counts) ?? {};
    this.#details.hidden = !sound;
    setText(this.#summary, say("measurements"));
    this.#numbers.replaceChildren(...(sound ? measurements(say, sound) : []));
  }

  /** @param {Say} say */
  #renderCue(say) {
    const [mark, index, count] = [this.#picked, this.#cueIndex, this.#cues.length];
    this.#cue.className = mark ? `cue ${mark.kind}` : "unseen";
    setText(this.#cueLetters, mark ? mark.letters || "+" : "");
    setText(this.#cueText, mark ? advice(say, mark) : "");
    this.#next.hidden = count <= (index < 0 ? 0 : 1);
    setText(this.#next, say("nextCue", { number: ((index + 1) % count) + 1, count }));
  }
}

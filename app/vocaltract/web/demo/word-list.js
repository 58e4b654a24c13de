/** A list of words to work through. Its results live in this object alone, and go with the page. */

import { html, setText } from "../dom.js";
import { speaker, wasJudged } from "../panel/wording.js";
import { LISTS } from "./lists.js";
import { find } from "./page.js";
import { summary } from "./summary.js";

/** @import { Aim, Comparison, VocalTract } from "../vocal-tract.js" */
/** @typedef {{text: string, attempts: number, last: Comparison | null}} Entry */

const MOST_WORDS = 100;
const SEPARATOR = /[,;\n\t，]/;
const OWN_WORDS = "My own words";
const SIGNS = { right: "✓", wrong: "↻", unsure: "?", no_speech: "", other_words: "" };

/**
 * Commas and line breaks part the entries. Without any, spaces do. A pasted list may be numbered.
 * @param {string} written
 */
function readWords(written) {
  const plain = written.replace(/(^|\s)(\d+[.)]|[-*•])(?=\s)/g, "$1,").trim();
  const entries = SEPARATOR.test(plain) ? plain.split(SEPARATOR) : (plain.match(/\/[^/]*\/|\S+/g) ?? []);
  return [...new Set(entries.map((entry) => entry.trim()).filter(Boolean))];
}

export class WordList {
  /** @type {Entry[]} */
  #entries = [];
  #index = 0;
  #focus = "";
  #words = find("#list-words", HTMLTextAreaElement);
  #tract;
  #onMove;

  /**
   * @param {VocalTract} tract
   * @param {() => void} onMove called when a word is made the target
   */
  constructor(tract, onMove) {
    this.#tract = tract;
    this.#onMove = onMove;
    const [presets, focus] = [find("#list-preset", HTMLSelectElement), find("#list-focus", HTMLInputElement)];
    presets.append(...[...Object.keys(LISTS), OWN_WORDS].map((name) => new Option(name)));
    const fill = () =>
      ({ words: this.#words.value, focus: focus.value } = LISTS[presets.value] ?? { words: "", focus: "" });
    presets.addEventListener("change", fill);
    fill();
    this.#words.addEventListener("input", () => (presets.value = OWN_WORDS));
    find("#list").addEventListener("input", () => this.#words.setCustomValidity(""));
    find("#list").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#start(readWords(this.#words.value), focus.value.trim());
    });
    find("#previous").addEventListener("click", () => this.#moveTo(this.#index - 1));
    find("#next").addEventListener("click", () => this.#advance());
    find("#print").addEventListener("click", () => print());
    tract.addEventListener("vt-load", ({ detail }) => this.#note(detail.madeFor, detail.comparison));
  }

  /** Another target has been set. The results stay, and a word of the list takes it up again. */
  pause() {
    this.#index = -1;
    this.#render();
  }

  /** @type {(words: string[], focus: string) => void} */
  #start(words, focus) {
    if (!words.length || words.length > MOST_WORDS) {
      this.#words.setCustomValidity(`Write 1 to ${MOST_WORDS} words, with commas between.`);
      return void this.#words.reportValidity();
    }
    if (this.#entries.some(({ last }) => last) && !confirm("Start again? The results so far will be lost."))
      return;
    [this.#entries, this.#focus] = [words.map((text) => ({ text, attempts: 0, last: null })), focus];
    this.#moveTo(0);
  }

  #advance() {
    if (this.#index < this.#entries.length - 1) this.#moveTo(this.#index + 1);
    else find("#summary").scrollIntoView();
  }

  /** @param {number} index */
  #moveTo(index) {
    this.#index = index;
    const target = this.#entries[index].text;
    Object.assign(this.#tract, {
      text: null,
      target,
      targetPhonemes: null,
      targetSrc: null,
      targetFocus: this.#focus,
    });
    this.#render();
    this.#onMove();
  }

  /** @type {(aim: Aim | null, comparison: Comparison | null) => void} */
  #note(aim, comparison) {
    const entry = this.#entries.find(({ text }) => text === aim?.text);
    if (!entry || this.#index < 0 || !wasJudged(comparison)) return;
    entry.attempts++;
    entry.last = comparison;
    this.#render();
  }

  #render() {
    const [entries, index] = [this.#entries, this.#index];
    find("#steps").hidden = index < 0;
    find("#previous", HTMLButtonElement).disabled = index <= 0;
    setText(find("#place"), `${index + 1} of ${entries.length}`);
    setText(find("#next"), index < entries.length - 1 ? "Next word" : "See summary");
    const chips = entries.map(({ text, last }, number) => {
      const attributes = {
        type: "button",
        class: last?.verdict ?? "",
        "aria-current": number === index,
        "aria-label": last ? `${text}: ${speaker(null)(last.verdict)}` : text,
        click: () => this.#moveTo(number),
      };
      return html("button", attributes, `${last ? SIGNS[last.verdict] : ""} ${text}`);
    });
    find("#entries").replaceChildren(...chips);
    find("#summary").hidden = !entries.length;
    find("#results").replaceChildren(...summary(entries, this.#focus));
  }
}

/** The sounds of English as buttons. Each moves the mouth into its sound, and holds it there. */

import { bestMoment } from "../clip.js";
import { html } from "../dom.js";

/** @import { Phone } from "../vocal-tract.js" */
/** @typedef {(symbol: string) => [phones: Phone[], holdAt: number]} Utterance */

const CONSONANTS = {
  Lips: "p pig, b ball, m moon, w water, f fish, v van",
  "Tongue front": "θ thumb, ð this, t top, d dog, n nose, s sun, z zoo, l leaf",
  "Further back": "ɹ red, ʃ shoe, ʒ vision, tʃ chip, dʒ jam, j yes, k key, ɡ go, ŋ sing, h hat",
};
const VOWELS = "i see, ɪ sit, ɛ bed, æ cat, ʌ cup, ə sofa, ɝ bird, ɑ hot, ɔ saw, ʊ book, u blue";
const DIPHTHONGS = "eɪ day, aɪ my, ɔɪ boy, aʊ cow, oʊ boat";

/** @type {(symbols: string[], times: number[]) => Phone[]} */
const timed = (symbols, times) =>
  symbols.map((symbol, index) => ({ symbol, start: times[index], end: times[index + 1] }));

/** @type {Utterance} */
function betweenVowels(symbol) {
  const phones = timed(["sil", "ʌ", symbol, "ʌ", "sil"], [0, 0.1, 0.3, 0.44, 0.64, 0.74]);
  return [phones, bestMoment(phones[2])];
}

/** @type {(holdAt: number) => Utterance} */
const alone = (holdAt) => (symbol) => [timed(["sil", symbol, "sil"], [0, 0.15, 0.5, 0.65]), holdAt];

/** @param {(phones: Phone[], holdAt: number) => unknown} choose */
export function soundChart(choose) {
  /** @type {(name: string, sounds: string, utterance: Utterance) => HTMLElement} */
  const group = (name, sounds, utterance) => {
    const buttons = sounds.split(", ").map((sound) => {
      const [symbol, example] = sound.split(" ");
      const attributes = { type: "button", click: () => choose(...utterance(symbol)) };
      return html("button", attributes, html("b", {}, symbol), " ", html("small", {}, example));
    });
    return html(
      "div",
      { class: "sounds", role: "group", "aria-label": name },
      html("h3", {}, name),
      html("div", {}, ...buttons),
    );
  };
  return [
    ...Object.entries(CONSONANTS).map(([name, sounds]) => group(name, sounds, betweenVowels)),
    group("Vowels", VOWELS, alone(0.32)),
    group("Diphthongs", DIPHTHONGS, alone(0.46)),
  ];
}

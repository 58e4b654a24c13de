/** A saying's words, cut into the letters that spell each sound. */

/** @import { Extra, Saying, Sound } from "../vocal-tract.js" */

/**
 * Letters and how they were said. Silent letters have no `sound`, and an extra sound has no letters.
 * @typedef {object} Mark
 * @property {string} letters
 * @property {Sound | Extra | null} sound of those that share the letters, the one that most needs a cue
 * @property {"right" | "wrong" | "unsure" | "omission" | "extra" | null} kind
 * @property {boolean} counts whether it decides the verdict
 */

const URGENCY = { right: 0, unsure: 1, wrong: 2 };

/** @param {Sound} sound */
const urgency = ({ in_focus, verdict }) => (in_focus ? 3 : 0) + URGENCY[verdict];

/** @type {(letters: string, sound: Sound) => Mark} */
const markOf = (letters, sound) => ({
  letters: letters || sound.symbol,
  sound,
  kind: sound.verdict === "wrong" && sound.error === "omission" ? "omission" : sound.verdict,
  counts: sound.in_focus,
});

/**
 * A list for each word.
 * @param {Saying} saying
 * @returns {Mark[][]}
 */
export function marksOf({ words, sounds, extra }) {
  /** @type {{start: number, end: number, first: number, sound: Sound}[][]} */
  const groups = words.map(() => []);
  sounds.forEach((sound, index) => {
    const [[start, end], last] = [sound.span, groups[sound.word].at(-1)];
    // The x of "box" is two sounds.
    if (last && (start < last.end || start === end)) {
      last.end = Math.max(last.end, end);
      if (urgency(sound) > urgency(last.sound)) last.sound = sound;
    } else groups[sound.word].push({ start, end, first: index, sound });
  });
  const counts = sounds.every((sound) => sound.in_focus);
  return words.map(({ text }, word) => {
    const [characters, added] = [[...text], extra.filter((each) => each.word === word)];
    const letters = (/** @type {number[]} */ ...span) => characters.slice(...span).join("");
    /** @type {Mark[]} */
    const marks = [];
    let at = 0;
    /** What comes before a letter and a sound of the target: silent letters, and extra sounds. */
    const reach = (/** @type {number} */ letter, /** @type {number} */ sound) => {
      if (letter > at) marks.push({ letters: letters(at, letter), sound: null, kind: null, counts: false });
      while (added[0]?.after <= sound)
        marks.push({ letters: "", sound: added.shift() ?? null, kind: "extra", counts });
    };
    for (const { start, end, first, sound } of groups[word]) {
      reach(start, first);
      marks.push(markOf(letters(start, end), sound));
      at = end;
    }
    reach(characters.length, Infinity);
    return marks;
  });
}

/**
 * Those that have a cue to give: what was wrong comes before what could not be told.
 * @param {Mark[]} marks
 */
export function needingCues(marks) {
  const open = marks.filter(({ counts, kind }) => counts && kind !== "right");
  return [...open.filter(({ kind }) => kind !== "unsure"), ...open.filter(({ kind }) => kind === "unsure")];
}

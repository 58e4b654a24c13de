/** Frames, states, verdicts and errors in words, and typed words as an input. */

import { SILENCE } from "../clip.js";
import { ENGLISH } from "./english.js";

/** @import { Problem } from "../problem.js" */
/** @import { Viewer } from "../viewer.js" */
/** @import { Aim, Clip, Comparison, Frame, Saying, Wording } from "../vocal-tract.js" */
/** @typedef {(name: keyof typeof ENGLISH, values?: Record<string, any>) => string} Say */

const MOST_GUESSES = 3;

/** @type {(wording: Wording | null) => Say} */
export function speaker(wording) {
  return (name, values = {}) => {
    const words = wording?.[name] ?? ENGLISH[name] ?? name;
    if (typeof words === "function") return String(words(values));
    return String(words).replace(/\{(\w+)\}/g, (_, value) => values[value]?.toLocaleString() ?? "");
  };
}

/**
 * Symbols within one pair of slashes or square brackets are phonemes. Anything else is text.
 * @param {string} typed
 */
export function typedInput(typed) {
  const phonemes = typed.trim().match(/^[/[]([^/\]]*)[/\]]?$/)?.[1];
  return phonemes === undefined ? { text: typed.trim() } : { phonemes };
}

/** @param {{verdict: string} | null} saying */
export const wasJudged = (saying) => ["right", "wrong", "unsure"].includes(saying?.verdict ?? "");

/** @type {(say: Say, aim: Aim) => string} */
export function targetName(say, { text, phonemes, choices }) {
  const offered = choices
    ?.split(",")
    .map((choice) => choice.trim())
    .filter(Boolean);
  return text ?? (phonemes && `/${phonemes}/`) ?? offered?.join(` ${say("or")} `) ?? say("targetRecording");
}

/** @type {(say: Say, frame: Frame) => string} */
export function frameDescription(say, { phone, contacts, voiced, nasal, unsure }) {
  const clauses = [
    phone && say(phone === SILENCE ? "silence" : phone === "?" ? "unknownSound" : "sound", { symbol: phone }),
    ...contacts.map((contact) => say(contact)),
    voiced !== null && say(voiced ? "voiceOn" : "voiceOff"),
    nasal && say("airThroughNose"),
    unsure && say("notSureOfShape"),
  ];
  return sentences(clauses.map((clause) => clause && `${clause}.`));
}

/** @type {(say: Say, problem: Problem) => string} */
export function problemDescription(say, { code, status, ofRecording }) {
  if (code !== "bad-input") return say(code);
  return say(status === 413 ? "too-long" : ofRecording ? "bad-input" : "bad-words");
}

/**
 * What the status line says.
 * @type {(say: Say, viewer: Viewer, saying: Saying | null) => string}
 */
export function stateDescription(say, { state, shown: { clip, comparison }, player }, saying) {
  if (state === "loading" || state === "asking" || state === "recording") return say(state);
  if (state === "live") return say("listening");
  if (!clip || (state === "error" && !saying)) return "";
  return sentences([
    ...(saying && comparison
      ? outcome(say, saying, comparison)
      : [say("showing", { seconds: Number(clip.duration.toFixed(1)) })]),
    guesses(say, clip),
    clip.mismatches.length && (!saying || wasJudged(saying)) && say("mismatch"),
    player.soundless && say("soundless"),
  ]);
}

/** @param {unknown[]} parts */
const sentences = (parts) => parts.filter(Boolean).join(" ");

/** @type {(say: Say, saying: Saying, comparison: Comparison) => unknown[]} */
function outcome(say, { verdict, sounds, extra }, { chosen }) {
  if (verdict === "no_speech" || verdict === "other_words") return [say(verdict)];
  const judged = sounds.filter((sound) => sound.in_focus);
  const count = (/** @type {string} */ wanted) => judged.filter((sound) => sound.verdict === wanted).length;
  const single = judged.length === 1 && verdict !== "unsure";
  return [
    chosen && say("chosen", chosen),
    verdict === "right" && !chosen && say("wellDone"),
    single && say(verdict === "right" ? "focusRight" : "focusWrong"),
    !single &&
      count("unsure") < judged.length &&
      say("matches", { right: count("right"), count: judged.length }),
    count("unsure") && say("cannotTell", { count: count("unsure") }),
    extra.length && judged.length === sounds.length && say("hadExtra"),
  ];
}

/** @type {(say: Say, clip: Clip) => string} */
function guesses(say, { guessed }) {
  const read = guessed
    .slice(0, MOST_GUESSES)
    .map(({ text, phonemes }) => say("guess", { text, phonemes: phonemes.join("") }));
  if (guessed.length > MOST_GUESSES) read.push(say("andMore"));
  return read.length ? say("guessed", { guesses: read.join(", ") }) : "";
}

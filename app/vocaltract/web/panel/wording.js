// @ts-nocheck
/** Frames, states and verdicts in words, and typed words as an input. */

import { SILENCE } from "../viewer.js";

const MOST_GUESSES = 3;
const NOT_JUDGED = {
  no_speech: "No speech was heard. Try again, near the microphone.",
  other_words: "That sounded like a different word. Try again.",
};

export const VERDICTS = { right: "sounds right", wrong: "not yet", unsure: "cannot tell" };

/** Symbols within one pair of slashes or square brackets are phonemes. Anything else is text. */
export function typedInput(typed) {
  const phonemes = typed.trim().match(/^[/[]([^/\]]*)[/\]]?$/)?.[1];
  return phonemes === undefined ? { text: typed.trim() } : { phonemes };
}

export function targetName({ text, phonemes }) {
  return text ?? (phonemes ? `/${phonemes}/` : "a recording");
}

export function frameDescription({ phone, contacts, voiced, nasal, unsure }) {
  const sound = { [SILENCE]: "Silence", "?": "Unknown sound" }[phone] ?? (phone && `Sound ${phone}`);
  const voice = voiced !== null && (voiced ? "Voice on" : "Voice off");
  const clauses = [
    sound,
    ...contacts,
    voice,
    nasal && "Air through nose",
    unsure && "Not sure of this shape",
  ];
  return clauses
    .filter(Boolean)
    .map((clause) => `${clause}.`)
    .join(" ");
}

export function verdictDescription({ symbol, verdict, cue }) {
  return `${symbol}: ${cue ?? VERDICTS[verdict]}`;
}

/** What the status line says. */
export function stateDescription({ state, loaded, player }) {
  const busy = {
    loading: "Working…",
    asking: "Allow the microphone when the browser asks.",
    recording: "Recording. Speak, then press Stop.",
    live: "Live. Speak, and watch the mouth move.",
  }[state];
  if (busy) return busy;
  if (player.soundless) return "This browser cannot play the file, so the picture moves without sound.";
  return loaded.clip ? [summary(loaded), ...remarks(loaded)].join(" ") : "";
}

function summary({ clip, sounds, verdict }) {
  if (verdict in NOT_JUDGED) return NOT_JUDGED[verdict];
  if (!sounds) return `Showing ${clip.duration.toFixed(1)} seconds.`;
  const count = (wanted) => sounds.filter(({ verdict }) => verdict === wanted).length;
  const unsure = count("unsure") ? ` Cannot tell for ${count("unsure")}.` : "";
  return `${count("right")} of ${sounds.length} sounds match the target.${unsure}`;
}

function remarks({ clip: { guessed, mismatches }, verdict }) {
  const read = ({ text, phonemes }) => `${text} as /${phonemes.join("")}/`;
  const guesses = guessed.slice(0, MOST_GUESSES).map(read);
  const more = guessed.length > MOST_GUESSES ? ", and more" : "";
  return [
    guessed.length && `Guessed from the spelling: ${guesses.join(", ")}${more}.`,
    mismatches.length && !(verdict in NOT_JUDGED) && "The words do not all fit the recording.",
  ].filter(Boolean);
}

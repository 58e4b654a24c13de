/** The demo page. It drives the element as any host page would. */

import { typedInput } from "../panel/wording.js";
import { Service } from "../service.js";
import { VocalTract } from "../vocal-tract.js";
import { connectMriForm } from "./mri.js";
import { find } from "./page.js";
import { Plots } from "./plots.js";
import { soundChart } from "./sound-chart.js";
import { WordList } from "./word-list.js";

const NEAR_TOP_PIXELS = 20;

const tract = find("vocal-tract", VocalTract);
const [word, file, token] = ["#target-word", "#target-file", "#token"].map((id) =>
  find(id, HTMLInputElement),
);
const plots = new Plots(find("#plots"), find("#millimetres"), (time) => {
  tract.pause();
  tract.currentTime = time;
});

tract.addEventListener("vt-load", ({ detail: { clip, target } }) => plots.show(clip, target));
tract.addEventListener("vt-frame", ({ detail }) => plots.moveCursor(detail.time));
tract.addEventListener("vt-error", ({ detail }) => {
  if (detail.code === "unauthorized") find("#access").hidden = false;
});

find("#access").addEventListener("submit", (event) => {
  event.preventDefault();
  tract.token = token.value;
  find("#access").hidden = true;
});

// The head may be above the part of the page that was used, or its cue below the screen.
function revealHead() {
  const { top } = find("#exercise").getBoundingClientRect();
  if (top < 0 || top > NEAR_TOP_PIXELS) find("#exercise").scrollIntoView();
}

find("#chart").append(
  ...soundChart(async (phonemes, holdAt) => {
    revealHead();
    if (await tract.load({ phonemes })) tract.play(holdAt);
  }),
);

const list = new WordList(tract, revealHead);
const dialect = find("#dialect", HTMLSelectElement);
dialect.addEventListener("change", () => (tract.dialect = dialect.value === "en-GB" ? "en-GB" : null));
addEventListener("beforeprint", () => {
  find("#date").textContent = new Date().toLocaleDateString(undefined, { dateStyle: "long" });
});

/** @type {Blob | null} */
let attempt = null;

/**
 * The recording on show, if there is one, is compared with the new target.
 * @param {{text?: string | null, phonemes?: string | null, recording?: File}} target
 */
function setTarget({ text = null, phonemes = null, recording }) {
  // A mistyped target must not cost the recording.
  attempt = tract.audio ?? (tract.state === "error" ? attempt : null);
  const idle = ["ready", "playing", "error"].includes(tract.state);
  list.pause();
  URL.revokeObjectURL(tract.targetSrc ?? "");
  const targetSrc = recording && URL.createObjectURL(recording);
  Object.assign(tract, { text: null, target: text, targetPhonemes: phonemes, targetSrc, targetFocus: null });
  if (attempt && idle) tract.load({ audio: attempt });
  revealHead();
}

find("#target").addEventListener("submit", (event) => {
  event.preventDefault();
  file.value = "";
  setTarget(typedInput(word.value));
});
find("#target").addEventListener("reset", () => {
  file.value = "";
  setTarget({});
});
file.addEventListener("change", () => {
  word.value = "";
  setTarget({ recording: file.files?.[0] });
});

connectMriForm(new Service(tract));

// @ts-nocheck
/** The demo page. It drives the element as any host page would. */

import { typedInput } from "../panel/wording.js";
import { Service } from "../service.js";
import "../vocal-tract.js";
import { comparisonTable } from "./comparison.js";
import { connectMriForm } from "./mri.js";
import { Plots } from "./plots.js";
import { soundChart } from "./sound-chart.js";

const find = (selector) => document.querySelector(selector);
const tract = find("vocal-tract");
const plots = new Plots(find("#plots"), (time) => {
  tract.pause();
  tract.currentTime = time;
});

tract.addEventListener("vt-load", ({ detail: { clip, target, sounds } }) => {
  plots.show(clip, target);
  find("#comparison").hidden = !sounds;
  find("#comparison").replaceChildren(sounds ? comparisonTable(sounds) : "");
});
tract.addEventListener("vt-frame", ({ detail }) => plots.moveCursor(detail.time));
tract.addEventListener("vt-error", ({ detail }) => {
  if (detail.code === "unauthorized") find("#access").hidden = false;
});

find("#access").addEventListener("submit", (event) => {
  event.preventDefault();
  tract.token = find("#token").value.trim();
  find("#access").hidden = true;
});

// On a narrow screen the head is above the part of the page that was used.
const revealHead = () => tract.scrollIntoView({ block: "nearest" });

find("#chart").append(
  ...soundChart(async (phonemes, holdAt) => {
    revealHead();
    if (await tract.load({ phonemes })) tract.play(holdAt);
  }),
);

let attempt = null;

/** The recording on show, if there is one, is compared with the new target. */
function setTarget({ text = null, phonemes = null, file = null }) {
  // A mistyped target must not cost the recording.
  attempt = tract.audio ?? (tract.state === "error" ? attempt : null);
  URL.revokeObjectURL(tract.targetSrc);
  const targetSrc = file && URL.createObjectURL(file);
  Object.assign(tract, { text: null, target: text, targetPhonemes: phonemes, targetSrc });
  if (attempt) tract.load({ audio: attempt });
  revealHead();
}

find("#target").addEventListener("submit", (event) => {
  event.preventDefault();
  find("#target-file").value = "";
  setTarget(typedInput(find("#target-word").value));
});
find("#target").addEventListener("reset", () => {
  find("#target-file").value = "";
  setTarget({});
});
find("#target-file").addEventListener("change", ({ target }) => {
  find("#target-word").value = "";
  setTarget({ file: target.files[0] });
});

connectMriForm(find("#mri"), find("#labels"), () => new Service(tract));

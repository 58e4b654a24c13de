// @ts-nocheck
/** Play, step, scrub and speed. */

import { html } from "../dom.js";
import { button, relabel } from "./icons.js";

const SPEEDS = [1, 0.5, 0.25, 0.125];

export const togglePlay = (tract) => (tract.state === "playing" ? tract.pause() : tract.play());

export class Transport {
  #tract;
  #play = button("play", "Play", () => togglePlay(this.#tract));
  #scrubber = html("input", {
    type: "range",
    "aria-label": "Position",
    min: 0,
    value: 0,
    input: () => this.#scrub(),
  });
  #speed = html("select", { "aria-label": "Speed", change: () => (this.#tract.speed = this.#speed.value) });
  #moves = [
    this.#play,
    button("back", "Step back", () => this.#tract.step(-1)),
    button("forward", "Step forward", () => this.#tract.step(1)),
    this.#scrubber,
  ];
  element = html("div", { class: "row", "data-control": "play" }, ...this.#moves, this.#speed);

  constructor(tract) {
    this.#tract = tract;
    this.#play.classList.add("primary");
  }

  render(phone) {
    const { clip, currentTime, state, speed } = this.#tract;
    const playing = state === "playing";
    relabel(this.#play, playing ? "pause" : "play", playing ? "Pause" : "Play");
    for (const control of this.#moves) control.disabled = !clip;
    this.#scrubber.max = clip ? clip.frames - 1 : 1;
    this.#scrubber.value = Math.round(currentTime * (clip?.frameRate ?? 0));
    if (!playing)
      this.#scrubber.ariaValueText = `${currentTime.toFixed(2)} seconds${phone ? `, ${phone}` : ""}`;
    if (Number(this.#speed.value) !== speed) {
      const speeds = [...new Set([...SPEEDS, speed])].sort((a, b) => b - a);
      const name = (each) => ({ 0.5: "½", 0.25: "¼", 0.125: "⅛" })[each] ?? each;
      this.#speed.replaceChildren(
        ...speeds.map((each) => new Option(`${name(each)}×`, each, false, each === speed)),
      );
    }
  }

  #scrub() {
    const time = this.#scrubber.valueAsNumber / this.#tract.clip.frameRate;
    this.#tract.pause();
    this.#tract.currentTime = time;
  }
}

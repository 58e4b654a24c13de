/** Play, step, scrub and speed. */

import { html } from "../dom.js";
import { button, relabel } from "./icons.js";

/** @import { VocalTract } from "../vocal-tract.js" */
/** @import { Say } from "./wording.js" */

const SPEEDS = [1, 0.5, 0.25, 0.125];
/** @type {Record<number, string>} */
const FRACTIONS = { 0.5: "½", 0.25: "¼", 0.125: "⅛" };

/** @param {VocalTract} tract */
export const togglePlay = (tract) => (tract.state === "playing" ? tract.pause() : tract.play());

export class Transport {
  #play = button(() => togglePlay(this.#tract), { class: "primary" });
  #back = button(() => this.#tract.step(-1));
  #forward = button(() => this.#tract.step(1));
  #scrubber = html("input", { type: "range", min: 0, value: 0, input: () => this.#scrub() });
  /** @type {HTMLSelectElement} */
  #speed = html("select", { change: () => (this.#tract.speed = Number(this.#speed.value)) });
  #moves = [this.#play, this.#back, this.#forward, this.#scrubber];
  element = html("div", { class: "row", "data-control": "play" }, ...this.#moves, this.#speed);
  #tract;

  /** @param {VocalTract} tract */
  constructor(tract) {
    this.#tract = tract;
  }

  /** @type {(say: Say, phone: string | null) => void} */
  render(say, phone) {
    const { clip, currentTime, state, speed } = this.#tract;
    const action = state === "playing" ? "pause" : "play";
    relabel(this.#play, action, say(action));
    relabel(this.#back, "back", say("back"));
    relabel(this.#forward, "forward", say("forward"));
    [this.#scrubber.ariaLabel, this.#speed.ariaLabel] = [say("position"), say("speed")];
    for (const control of this.#moves) control.disabled = !clip;
    this.#scrubber.max = String(clip ? clip.frames - 1 : 1);
    this.#scrubber.valueAsNumber = Math.round(currentTime * (clip?.frameRate ?? 0));
    if (state !== "playing") {
      const seconds = say("seconds", { seconds: Number(currentTime.toFixed(2)) });
      this.#scrubber.ariaValueText = phone ? `${seconds}, ${phone}` : seconds;
    }
    if (Number(this.#speed.value) !== speed) {
      const speeds = [...new Set([...SPEEDS, speed])].sort((a, b) => b - a);
      this.#speed.replaceChildren(
        ...speeds.map(
          (each) => new Option(`${FRACTIONS[each] ?? each}×`, String(each), false, each === speed),
        ),
      );
    }
  }

  #scrub() {
    const time = this.#scrubber.valueAsNumber / (this.#tract.clip?.frameRate ?? 1);
    this.#tract.pause();
    this.#tract.currentTime = time;
  }
}

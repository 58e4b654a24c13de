/** The tract variables over time, between a timeline of phones and a time axis. */

import { SILENCE } from "../clip.js";
import { html, setText, svg } from "../dom.js";
import { path } from "../drawing/lines.js";
import { speaker } from "../panel/wording.js";

/** @import { Clip } from "../vocal-tract.js" */

const LEAST_PIXELS_PER_SECOND = 240;
// A variable that hardly moves must look flat.
const LEAST_RANGE_MM = 6;
const TICK_SECONDS = [0.05, 0.1, 0.2, 0.25];
const LEAST_TICK_PIXELS = 56;

/** @param {string} variable */
const nameOf = (variable) => speaker(null)(/** @type {any} */ (variable));

/** @type {(values: number[], targetValues?: number[]) => SVGElement} */
function plot(values, targetValues) {
  const all = values.concat(targetValues ?? []);
  const low = all.reduce((a, b) => Math.min(a, b));
  const range = all.reduce((most, value) => Math.max(most, value - low), LEAST_RANGE_MM);
  /** @type {(series: number[], name: string) => SVGElement} */
  const line = (series, name) =>
    svg("path", {
      class: name,
      d: path(
        [...series, ...series.slice(-1)].map((value, frame) => [frame, 90 - (80 * (value - low)) / range]),
      ),
    });
  const attributes = {
    viewBox: `0 0 ${values.length} 100`,
    preserveAspectRatio: "none",
    "aria-hidden": true,
  };
  return svg("svg", attributes, line(values, "attempt"), targetValues ? line(targetValues, "target") : "");
}

/** @type {(name: string, duration: number, labels: {text: string, start: number, end: number}[]) => HTMLElement} */
function strip(name, duration, labels) {
  const boxes = labels.map(({ text, start, end }) => {
    const element = html("span", {}, text);
    element.style.left = `${(100 * start) / duration}%`;
    element.style.width = `${(100 * (Math.min(end, duration) - start)) / duration}%`;
    return element;
  });
  const element = html("div", { class: name });
  for (const box of boxes) element.append(box);
  return element;
}

/** @param {Clip} clip */
function timeline({ phones, duration }) {
  const spoken = phones.filter(({ symbol }) => symbol !== SILENCE);
  return strip(
    "phones",
    duration,
    spoken.map(({ symbol, start, end }) => ({ text: symbol, start, end })),
  );
}

/** @type {(duration: number, pixels: number) => HTMLElement} */
function axis(duration, pixels) {
  const step = TICK_SECONDS.find((each) => (each * pixels) / duration >= LEAST_TICK_PIXELS) ?? 0.5;
  // The last one is left out if its number would not fit.
  const ticks = Array.from({ length: Math.floor(duration / step + 0.4) || 1 }, (_, index) => index * step);
  return strip(
    "axis",
    duration,
    ticks.map((start) => ({ text: `${Number(start.toFixed(2))}`, start, end: start + step })),
  );
}

export class Plots {
  /** @type {Clip | null} */
  #clip = null;
  /** @type {Map<string, HTMLElement>} */
  #readouts = new Map();
  #names = html("div", { class: "names" });
  #cursor = html("div", { class: "cursor" });
  #tracks = html("div", { class: "tracks" });
  #scroller = html(
    "div",
    { class: "scroller", tabindex: 0, role: "group", "aria-label": "Phones and plots" },
    this.#tracks,
  );
  #numbers;

  /**
   * @param {HTMLElement} container
   * @param {HTMLElement} numbers a list, for the millimetres at the cursor
   * @param {(time: number) => void} seek
   */
  constructor(container, numbers, seek) {
    this.#numbers = numbers;
    container.append(this.#names, this.#scroller);
    /** @param {PointerEvent} event */
    const point = ({ clientX }) => {
      const { left, width } = this.#tracks.getBoundingClientRect();
      if (this.#clip) seek(((clientX - left) / width) * this.#clip.duration);
    };
    this.#tracks.addEventListener("pointerdown", (event) => {
      this.#tracks.setPointerCapture(event.pointerId);
      point(event);
    });
    this.#tracks.addEventListener(
      "pointermove",
      (event) => this.#tracks.hasPointerCapture(event.pointerId) && point(event),
    );
    new ResizeObserver(() => this.#tracks.querySelector(".axis")?.replaceWith(this.#axis())).observe(
      this.#scroller,
    );
    this.show(null, null);
  }

  /** @type {(clip: Clip | null, target: Clip | null) => void} */
  show(clip, target) {
    this.#clip = clip;
    const names = Object.keys(clip?.tractVariables ?? {});
    this.#readouts = new Map(names.map((name) => [name, html("dd")]));
    this.#numbers.replaceChildren(
      ...[...this.#readouts].map(([name, readout]) => html("div", {}, html("dt", {}, nameOf(name)), readout)),
    );
    const rows = clip ? ["Sound", ...names.map(nameOf), "Seconds"] : [];
    this.#names.replaceChildren(...rows.map((name) => html("div", {}, name)));
    this.#tracks.style.minWidth = `${(clip?.duration ?? 0) * LEAST_PIXELS_PER_SECOND}px`;
    if (!clip)
      return this.#tracks.replaceChildren(html("p", {}, "Record, upload or type something to see it here."));
    const plots = names.map((name) => plot(clip.tractVariables[name], target?.tractVariables[name]));
    this.#tracks.replaceChildren(timeline(clip), ...plots, this.#axis(), this.#cursor);
    this.moveCursor(0);
  }

  /** @param {number} time */
  moveCursor(time) {
    if (!this.#clip) return;
    const { duration, frameRate, frames, tractVariables } = this.#clip;
    const { scrollLeft, clientWidth, scrollWidth } = this.#scroller;
    const x = (time / duration) * scrollWidth;
    // By the least amount, so that a finger at the edge draws the rest in gently.
    this.#scroller.scrollLeft = Math.min(
      Math.max(scrollLeft, x - 0.95 * clientWidth),
      x - 0.05 * clientWidth,
    );
    this.#cursor.style.left = `min(${(100 * time) / duration}%, 100% - 2px)`;
    const frame = Math.min(Math.round(time * frameRate), frames - 1);
    for (const [name, readout] of this.#readouts) setText(readout, tractVariables[name][frame].toFixed(1));
  }

  #axis() {
    return axis(this.#clip?.duration ?? 1, this.#tracks.clientWidth);
  }
}

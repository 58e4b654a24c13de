// @ts-nocheck
/** The tract variables over time, under a timeline of phones. */

import { html, setText, svg } from "../dom.js";
import { path } from "../drawing/lines.js";
import { SILENCE } from "../viewer.js";
import { VARIABLES } from "./variables.js";

const LEAST_PIXELS_PER_SECOND = 240;
// A variable that hardly moves must look flat.
const LEAST_RANGE_MM = 6;

function plot(values, targetValues) {
  const all = values.concat(targetValues ?? []);
  const low = all.reduce((a, b) => Math.min(a, b));
  const range = all.reduce((most, value) => Math.max(most, value - low), LEAST_RANGE_MM);
  const line = (series, name) =>
    svg("path", {
      class: name,
      d: path([...series, series.at(-1)].map((value, frame) => [frame, 90 - (80 * (value - low)) / range])),
    });
  const attributes = {
    viewBox: `0 0 ${values.length} 100`,
    preserveAspectRatio: "none",
    "aria-hidden": true,
  };
  return svg("svg", attributes, line(values, "attempt"), targetValues ? line(targetValues, "target") : "");
}

function timeline({ phones, duration }) {
  const box = ({ symbol, start, end }) => {
    const element = html("span", {}, symbol);
    Object.assign(element.style, {
      left: `${(100 * start) / duration}%`,
      width: `${(100 * (end - start)) / duration}%`,
    });
    return element;
  };
  return html("div", { class: "phones" }, ...phones.filter(({ symbol }) => symbol !== SILENCE).map(box));
}

export class Plots {
  #clip = null;
  #readouts = new Map();
  #names = html("div", { class: "names" });
  #cursor = html("div", { class: "cursor" });
  #tracks = html("div", { class: "tracks" });
  #scroller = html(
    "div",
    { class: "scroller", tabindex: 0, role: "group", "aria-label": "Phones and plots" },
    this.#tracks,
  );

  constructor(container, seek) {
    container.append(this.#names, this.#scroller);
    const point = (event) => {
      const { left, width } = this.#tracks.getBoundingClientRect();
      if (this.#clip && event.buttons) seek(((event.clientX - left) / width) * this.#clip.duration);
    };
    for (const type of ["pointerdown", "pointermove"]) this.#tracks.addEventListener(type, point);
    this.show(null);
  }

  show(clip, target) {
    this.#clip = clip;
    const names = Object.keys(VARIABLES).filter((name) => !clip || name in clip.tractVariables);
    this.#readouts = new Map(names.map((name) => [name, html("span")]));
    this.#names.replaceChildren(
      html("div", {}, "Sound"),
      ...names.map((name) => html("div", {}, VARIABLES[name], this.#readouts.get(name))),
    );
    this.#tracks.style.minWidth = `${(clip?.duration ?? 0) * LEAST_PIXELS_PER_SECOND}px`;
    if (!clip)
      return this.#tracks.replaceChildren(html("p", {}, "Record, upload or type something to see it here."));
    const plots = names.map((name) => plot(clip.tractVariables[name], target?.tractVariables[name]));
    this.#tracks.replaceChildren(timeline(clip), ...plots, this.#cursor);
    this.moveCursor(0);
  }

  moveCursor(time) {
    if (!this.#clip) return;
    const { duration, frameRate, frames, tractVariables } = this.#clip;
    const { scrollLeft, clientWidth, scrollWidth } = this.#scroller;
    const x = (time / duration) * scrollWidth;
    if (x < scrollLeft || x > scrollLeft + clientWidth) this.#scroller.scrollLeft = x - 0.1 * clientWidth;
    this.#cursor.style.left = `min(${(100 * time) / duration}%, 100% - 2px)`;
    const frame = Math.min(Math.round(time * frameRate), frames - 1);
    for (const [name, readout] of this.#readouts) setText(readout, tractVariables[name][frame].toFixed(1));
  }
}

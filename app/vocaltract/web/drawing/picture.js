// @ts-nocheck
/** The head, as an SVG element that is redrawn for each frame. */

import { setText, svg } from "../dom.js";
import { Anatomy } from "./anatomy.js";
import { COLLAR, FACE, SHIRT, VOICE_WAVES } from "./artwork.js";
import { readFrame } from "./reading.js";
import { faceShift, regions, targetLines } from "./regions.js";

const FAINTEST = 0.35;
const FLOW_PER_SECOND = 60;

/** Paths from back to front. Each shows the region that its first class names. */
const INSIDE = ["floor", "lining", "vault", "airway", "nasal shut", "palate", "folds", "epiglottis"];
const BACKING = ["tongue backing", "lips backing", "seal backing"];
const ESTIMATE = ["tongue tissue", "lips tissue", "seal tissue", "seam"];
const NASAL_AIR = ["nasal open", "flow", "flow-tip"];
const CONTACT = ["contact edge", "contact core"];

export class Picture {
  element = svg("svg", { role: "img", part: "picture", viewBox: "0 0 1 1" });
  #paths = new Map();
  #head = svg("g", { visibility: "hidden" });
  // The throat's dark fades into the nose's passage while no air goes through it.
  #portShade = svg(
    "linearGradient",
    { id: "port", gradientUnits: "userSpaceOnUse", x2: 0 },
    svg("stop", { class: "throat" }),
    svg("stop", { class: "passage", offset: 1 }),
  );
  #faded;
  #face = svg("g", {}, ...Object.entries(FACE).map(([name, d]) => svg("path", { class: name, d })));
  #shirt = svg(
    "g",
    {},
    svg("path", { class: "shirt", d: SHIRT }),
    svg("path", { class: "collar", d: COLLAR }),
  );
  #waves = svg("path", { class: "waves", d: VOICE_WAVES });
  #target = ["edge", "dashes"].map((name) => svg("path", { class: `target ${name}` }));
  #anatomy;
  #model;
  #label = svg("text", { class: "label", "text-anchor": "middle" });

  constructor() {
    const layer = (...names) =>
      svg("g", {}, ...names.map((name) => this.#paths.set(name, svg("path", { class: name })).get(name)));
    this.#faded = { estimate: layer(...ESTIMATE), nasal: layer(...NASAL_AIR), contact: layer(...CONTACT) };
    const { estimate, nasal, contact } = this.#faded;
    this.#head.append(
      layer("skin"),
      this.#face,
      layer(...INSIDE, ...BACKING),
      nasal,
      estimate,
      layer("teeth"),
    );
    this.#head.append(this.#shirt, contact, this.#waves, ...this.#target);
    this.element.append(this.#portShade, this.#head, this.#label);
  }

  /** Draws a frame, with the `overlay` shape's lines over it, and returns what it shows. */
  draw(shape, { overlay, label = "", mirror, closeup }) {
    if (shape.model !== this.#model) this.#fit(shape);
    this.#frame(mirror, closeup);
    setText(this.#label, label);
    const parts = this.#anatomy.parts(shape);
    const reading = readFrame(parts, this.#anatomy, shape);
    const data = regions(parts, reading);
    for (const [name, element] of this.#paths) element.setAttribute("d", data[name.split(" ")[0]]);
    const lines = overlay ? targetLines(this.#anatomy.parts(overlay), overlay.contours) : "";
    for (const element of this.#target) element.setAttribute("d", lines);

    const strength = FAINTEST + (1 - FAINTEST) * reading.trust;
    const opacities = { estimate: strength, contact: strength, nasal: reading.nasal };
    for (const [name, group] of Object.entries(this.#faded)) group.setAttribute("opacity", opacities[name]);
    const { wallPlace, gap } = reading.port;
    this.#portShade.setAttribute("y1", wallPlace[1]);
    this.#portShade.setAttribute("y2", wallPlace[1] + 3 * gap + 1);
    this.#paths.get("flow").setAttribute("stroke-dashoffset", -shape.time * FLOW_PER_SECOND);
    this.#paths.get("folds").classList.toggle("voiced", reading.voicing > 0.5);
    this.#waves.setAttribute("opacity", reading.voicing);
    return reading;
  }

  #fit(shape) {
    this.#model = shape.model;
    this.#anatomy = new Anatomy(shape.fixed, shape);
    const { fixed } = this.#anatomy;
    this.#face.setAttribute("transform", `translate(${faceShift(fixed)})`);
    this.#waves.setAttribute("transform", `translate(${fixed.neck[0]})`);
    this.#shirt.setAttribute("transform", `translate(${fixed.neck[Math.round(fixed.neck.length * 0.45)]})`);
    this.#head.removeAttribute("visibility");
  }

  #frame(mirror, closeup) {
    const { fixed } = this.#anatomy;
    const throat = fixed.neck[0][1];
    const [top, bottom] = closeup
      ? [faceShift(fixed)[1] + 50, throat - 18]
      : [faceShift(fixed)[1] + 127, throat - 29];
    const size = top - bottom;
    const centre = closeup ? 27 : 50;
    this.element.setAttribute("viewBox", `${-size / 2} ${-top} ${size} ${size}`);
    this.#head.setAttribute("transform", `scale(${mirror ? -1 : 1} -1) translate(${-centre})`);
    // Under the chin, where neither view has anything.
    const place = [(mirror ? 0.24 : -0.33) * size, -bottom - 0.06 * size];
    this.#label.setAttribute("transform", `translate(${place}) scale(${size / 120})`);
  }
}

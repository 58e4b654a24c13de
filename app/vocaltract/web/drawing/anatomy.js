/** Fits any model's lines to the artwork, and fills in the parts that the model lacks. */

import { STAND_INS } from "./artwork.js";
import { beside, last, minus, moved, pinned, plus, reversed, smoothed } from "./lines.js";

/** @import { Line, Lines, Point } from "./lines.js" */
/** @import { Shape } from "../vocal-tract.js" */

/** @typedef {[part: string, end: 0 | -1]} Landmark */
/** @type {Landmark[]} Ends of lines that place a model at the front of the mouth, the steadiest first. */
const FRONT = [
  ["hard_palate", 0],
  ["upper_lip", -1],
  ["lower_lip", 0],
  ["tongue", -1],
];
/** @type {Landmark[]} And those further back, which give its size. */
const BACK = [
  ["nasopharynx", 0],
  ["pharyngeal_wall", -1],
  ["tongue", 0],
  ["velum", 0],
  ["hard_palate", -1],
];
const MOVING = ["tongue", "upper_lip", "lower_lip", "velum", "pharyngeal_wall"];
const LARYNX = ["epiglottis", "arytenoid_cartilage", "vocal_folds"];

const VELUM_HALF_WIDTH = 3.5;
const UNDER_TONGUE = 20;

/** @type {Record<string, number>} Passes of smoothing. The finer a line's points, the more it takes. */
const SMOOTHING = { upper_lip: 22, lower_lip: 22, arytenoid_cartilage: 20, pharyngeal_wall: 8, tongue: 1 };

/** @type {(lines: Lines, change: (line: Line, name: string) => Line) => Lines} */
const mapped = (lines, change) =>
  Object.fromEntries(Object.entries(lines).map(([name, line]) => [name, change(line, name)]));

/**
 * The first of the landmarks that the model has: its point there, and in the artwork.
 * @param {Lines} lines
 * @param {Landmark[]} landmarks
 */
function locate(lines, landmarks) {
  const [name, end] = landmarks.find(([part]) => part in lines) ?? [];
  return name ? [lines[name], STAND_INS[name]].map((line) => (end ? last(line) : line[0])) : null;
}

export class Anatomy {
  #origin;
  #scale;

  /**
   * @param {Lines} fixed
   * @param {Shape} shape any frame of the model. It places only what `fixed` does not
   */
  constructor(fixed, shape) {
    const lines = { ...fixed, ...shape.contours };
    const any = LARYNX.map((name) => /** @type {Landmark} */ ([name, 0]));
    const [front, drawnFront] = locate(lines, [...FRONT, ...BACK, ...any]) ?? [
      [0, 0],
      [0, 0],
    ];
    const [back, drawnBack] = locate(lines, BACK) ?? [front, drawnFront];
    this.#scale = (drawnBack[0] - drawnFront[0]) / (back[0] - front[0]) || 1;
    this.#origin = minus(front, [drawnFront[0] / this.#scale, drawnFront[1] / this.#scale]);
    const parts = this.#contours(shape);
    const { nose, hard_palate, upper_incisor, nasopharynx, neck, trachea } = STAND_INS;
    /** @type {Lines} */
    this.fixed = {
      nose: moved(nose, minus(parts.upper_lip[0], last(nose))),
      hard_palate: pinned(hard_palate, [0, 0], parts.velum[0]),
      upper_incisor,
      nasopharynx: pinned(nasopharynx, last(parts.pharyngeal_wall)),
      neck: pinned(neck, plus(parts.vocal_folds[0], [-16, -4])),
      trachea_front: pinned(trachea, parts.vocal_folds[0]),
      trachea_back: pinned(trachea, parts.arytenoid_cartilage[0]),
      ...this.fitted(fixed),
    };
  }

  /**
   * Every line of a frame, in the artwork's units. `velum` is the whole outline.
   * @param {Shape} shape
   * @returns {Lines}
   */
  parts(shape) {
    const parts = this.#contours(shape);
    const outlines = this.fitted(shape.outlines ?? {});
    const crease = last(parts.lower_lip);
    const lipTop = Math.max(...parts.lower_lip.map(([, y]) => y));
    return {
      ...this.fixed,
      ...parts,
      velum: smoothed(outlines.velum ?? thickened(parts.velum), 2),
      jaw: smoothed(outlines.jaw ?? jawUnder(parts.tongue, crease, this.fixed.neck[0]), 6),
      lower_incisor: outlines.lower_incisor ?? moved(STAND_INS.lower_incisor, [crease[0] + 9, lipTop - 3]),
    };
  }

  /**
   * The lines in the artwork's units, and otherwise as they are.
   * @param {Lines} lines
   */
  fitted(lines) {
    const [left, bottom] = this.#origin;
    return mapped(lines, (line) =>
      line.map(([x, y]) => [(x - left) * this.#scale, (y - bottom) * this.#scale]),
    );
  }

  /**
   * Millimetres of the model, for a length in the artwork.
   * @param {number} length
   */
  millimetres(length) {
    return length / this.#scale;
  }

  /** @param {Shape} shape */
  #contours(shape) {
    const contours = mapped(this.fitted(shape.contours), (line, name) =>
      smoothed(line, SMOOTHING[name] ?? 0),
    );
    return {
      ...Object.fromEntries([...MOVING, ...LARYNX].map((name) => [name, STAND_INS[name]])),
      ...contours,
    };
  }
}

/**
 * A chin from the lip's crease to the neck, deep enough to hold the tongue.
 * @param {Line} tongue
 * @param {Point} crease
 * @param {Point} throat
 */
function jawUnder(tongue, crease, throat) {
  const jaw = pinned(STAND_INS.jaw, crease, throat);
  const sag = Math.max(0, jaw[jaw.length >> 1][1] - last(tongue)[1] + UNDER_TONGUE);
  return jaw.map(([x, y], index) => [x, y - sag * Math.sin((Math.PI * index) / (jaw.length - 1))]);
}

/** @param {Line} midline */
function thickened(midline) {
  const halfWidth = (/** @type {number} */ share) =>
    VELUM_HALF_WIDTH * Math.sqrt(Math.min(4 * share, 1 - share ** 8));
  const outline = [...beside(midline, (share) => -halfWidth(share)), ...reversed(beside(midline, halfWidth))];
  return outline.filter((_, index) => index % 2 === 0);
}

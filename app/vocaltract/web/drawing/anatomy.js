// @ts-nocheck
/** Fits any model's lines to the artwork, and fills in the parts that the model lacks. */

import { DEPTH, STAND_INS } from "./artwork.js";
import { beside, minus, moved, pinned, plus, reversed, smoothed } from "./lines.js";

const VELUM_HALF_WIDTH = 3.5;
const UNDER_TONGUE = 20;

/** Passes of smoothing. The finer a line's points are spaced, the more it takes. */
const SMOOTHING = { upper_lip: 22, lower_lip: 22, arytenoid_cartilage: 20, pharyngeal_wall: 8, tongue: 1 };

const mapped = (lines, change) =>
  Object.fromEntries(Object.entries(lines).map(([name, line]) => [name, change(line, name)]));

export class Anatomy {
  #origin;
  #scale;

  /** `shape` is any frame of the model. It places only what `fixed` does not. */
  constructor(fixed, shape) {
    const { upper_lip, pharyngeal_wall } = shape.contours;
    this.#origin = fixed.hard_palate?.[0] ?? plus(upper_lip.at(-1), [4, -3]);
    this.#scale = DEPTH / ((fixed.nasopharynx?.[0] ?? pharyngeal_wall.at(-1))[0] - this.#origin[0]);
    const parts = this.#contours(shape);
    const { nose, hard_palate, upper_incisor, nasopharynx, neck, trachea } = STAND_INS;
    this.fixed = {
      nose: moved(nose, minus(parts.upper_lip[0], nose.at(-1))),
      hard_palate: pinned(hard_palate, [0, 0], parts.velum[0]),
      upper_incisor,
      nasopharynx: pinned(nasopharynx, parts.pharyngeal_wall.at(-1)),
      neck: pinned(neck, plus(parts.vocal_folds[0], [-16, -4])),
      trachea_front: pinned(trachea, parts.vocal_folds[0]),
      trachea_back: pinned(trachea, parts.arytenoid_cartilage[0]),
      ...this.fitted(fixed),
    };
  }

  /** Every line of a frame, in the artwork's units. `velum` is the whole outline. */
  parts(shape) {
    const parts = this.#contours(shape);
    const outlines = this.fitted(shape.outlines ?? {});
    const crease = parts.lower_lip.at(-1);
    const lipTop = Math.max(...parts.lower_lip.map(([, y]) => y));
    return {
      ...this.fixed,
      ...parts,
      velum: smoothed(outlines.velum ?? thickened(parts.velum), 2),
      jaw: smoothed(outlines.jaw ?? jawUnder(parts.tongue, crease, this.fixed.neck[0]), 6),
      lower_incisor: outlines.lower_incisor ?? moved(STAND_INS.lower_incisor, [crease[0] + 9, lipTop - 3]),
    };
  }

  /** The lines in the artwork's units, and otherwise as they are. */
  fitted(lines) {
    const [left, bottom] = this.#origin;
    return mapped(lines, (line) =>
      line.map(([x, y]) => [(x - left) * this.#scale, (y - bottom) * this.#scale]),
    );
  }

  /** Millimetres of the model, for a length in the artwork. */
  millimetres(length) {
    return length / this.#scale;
  }

  #contours(shape) {
    const { epiglottis, arytenoid_cartilage, vocal_folds } = STAND_INS;
    const contours = mapped(this.fitted(shape.contours), (line, name) =>
      smoothed(line, SMOOTHING[name] ?? 0),
    );
    return { epiglottis, arytenoid_cartilage, vocal_folds, ...contours };
  }
}

/** A chin from the lip's crease to the neck, deep enough to hold the tongue. */
function jawUnder(tongue, crease, throat) {
  const jaw = pinned(STAND_INS.jaw, crease, throat);
  const sag = Math.max(0, jaw[jaw.length >> 1][1] - tongue.at(-1)[1] + UNDER_TONGUE);
  return jaw.map(([x, y], index) => [x, y - sag * Math.sin((Math.PI * index) / (jaw.length - 1))]);
}

function thickened(midline) {
  const halfWidth = (share) => VELUM_HALF_WIDTH * Math.sqrt(Math.min(4 * share, 1 - share ** 8));
  const outline = [...beside(midline, (share) => -halfWidth(share)), ...reversed(beside(midline, halfWidth))];
  return outline.filter((_, index) => index % 2 === 0);
}

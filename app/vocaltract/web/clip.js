/** Shapes over time, read from the service's compact reply. */

/** @import { Comparison, Line, Phone, Shape } from "./vocal-tract.js" */

export const SILENCE = "sil";

const AFFRICATES = ["tʃ", "dʒ"];

/**
 * The moment that shows a sound best. By its middle, an affricate has let go of its closure.
 * @param {Phone} phone
 */
export function bestMoment({ symbol, start, end }) {
  return start + (end - start) * (AFFRICATES.includes(symbol) ? 0.25 : 0.5);
}

export class Clip {
  #header;
  #values;

  /**
   * @param {any} header
   * @param {Int16Array} values begins with this clip's coordinates, and may go on past them
   */
  constructor(header, values) {
    this.#header = header;
    this.#values = values;
    this.model = header.model;
    this.source = header.source;
    this.frameRate = header.frame_rate;
    this.frames = header.frames;
    this.duration = header.frames / header.frame_rate;
    /** @type {Phone[]} */
    this.phones = header.phones;
    this.tractVariables = header.tract_variables;
    this.voicing = header.voicing;
    this.confidence = header.confidence;
    this.guessed = header.guessed;
    this.mismatches = header.mismatches;
  }

  /**
   * Interpolated between frames, so that slow motion is smooth.
   * @param {number} time
   * @returns {Shape}
   */
  shapeAt(time) {
    const { frames, points, scale, fixed, contours, outlines } = this.#header;
    const position = Math.max(0, Math.min(time * this.frameRate, frames - 1));
    const [earlier, later] = [Math.floor(position), Math.ceil(position)];
    /** @param {ArrayLike<number>} values */
    const blend = (values, offset = 0, stride = 1) => {
      const [from, to] = [values[offset + earlier * stride], values[offset + later * stride]];
      return from + (to - from) * (position - earlier);
    };
    /** @type {(part: number) => Line} */
    const line = (part) =>
      Array.from({ length: points }, (_, point) => {
        const at = (part * frames * points + point) * 2;
        return [scale * blend(this.#values, at, points * 2), scale * blend(this.#values, at + 1, points * 2)];
      });
    /** @type {(names: string[], first: number) => Record<string, Line>} */
    const lines = (names, first) =>
      Object.fromEntries(names.map((name, index) => [name, line(first + index)]));
    return {
      model: this.model,
      time,
      fixed,
      touching: this.#header.touching_mm,
      contours: lines(contours, 0),
      outlines: lines(outlines, contours.length),
      phone: this.phones.find(({ start, end }) => start <= time && time < end)?.symbol ?? null,
      voicing: this.voicing && blend(this.voicing),
      confidence: this.confidence && blend(this.confidence),
    };
  }
}

/**
 * The reply of `/invert`, which has only a `clip`, or of `/compare`.
 * @param {ArrayBuffer} buffer
 * @returns {{clip: Clip, target: Clip | null, comparison: Comparison | null}}
 */
export function readCompact(buffer) {
  const length = new DataView(buffer).getUint32(0, true);
  const header = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, length)));
  const values = new Int16Array(buffer, 4 + length);
  if (!header.attempt) return { clip: new Clip(header, values), target: null, comparison: null };
  const { attempt, target, guessed, mismatches, ...comparison } = header;
  const attemptSize =
    (attempt.contours.length + attempt.outlines.length) * attempt.frames * attempt.points * 2;
  return {
    clip: new Clip({ ...attempt, guessed, mismatches }, values),
    target: new Clip(target, values.subarray(attemptSize)),
    comparison,
  };
}

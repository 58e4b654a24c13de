// @ts-nocheck
/** Shapes over time, read from the service's compact reply. */

export class Clip {
  #header;
  #values;

  /** `values` begins with this clip's coordinates, and may go on past them. */
  constructor(header, values) {
    this.#header = header;
    this.#values = values;
    this.model = header.model;
    this.source = header.source;
    this.frameRate = header.frame_rate;
    this.frames = header.frames;
    this.duration = header.frames / header.frame_rate;
    this.phones = header.phones;
    this.tractVariables = header.tract_variables;
    this.voicing = header.voicing;
    this.confidence = header.confidence;
    this.guessed = header.guessed;
    this.mismatches = header.mismatches;
  }

  /** Interpolated between frames, so that slow motion is smooth. */
  shapeAt(time) {
    const { frames, points, scale, fixed, contours, outlines } = this.#header;
    const position = Math.max(0, Math.min(time * this.frameRate, frames - 1));
    const [earlier, later] = [Math.floor(position), Math.ceil(position)];
    const blend = (values, offset = 0, stride = 1) => {
      const [from, to] = [values[offset + earlier * stride], values[offset + later * stride]];
      return from + (to - from) * (position - earlier);
    };
    const line = (part) =>
      Array.from({ length: points }, (_, point) =>
        [0, 1].map(
          (axis) => scale * blend(this.#values, (part * frames * points + point) * 2 + axis, points * 2),
        ),
      );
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

/** `{clip}` from `/invert`, or `{clip, target, sounds, verdict}` from `/compare`. */
export function readCompact(buffer) {
  const length = new DataView(buffer).getUint32(0, true);
  const header = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, length)));
  const values = new Int16Array(buffer, 4 + length);
  if (!header.attempt) return { clip: new Clip(header, values), target: null, sounds: null, verdict: null };
  const { contours, outlines, frames, points } = header.attempt;
  const { guessed, mismatches } = header;
  const attemptSize = (contours.length + outlines.length) * frames * points * 2;
  return {
    clip: new Clip({ ...header.attempt, guessed, mismatches }, values),
    target: new Clip(header.target, values.subarray(attemptSize)),
    sounds: header.sounds,
    verdict: header.verdict,
  };
}

/** Geometry of lines, which are arrays of [x, y]. */

/** @typedef {number[]} Point */
/** @typedef {Point[]} Line */
/** @typedef {Record<string, Line>} Lines */

/** @type {(line: Line) => Point} */
export const last = (line) => line[line.length - 1];
/** @type {(a: Point, b: Point) => Point} */
export const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];
/** @type {(a: Point, b: Point) => Point} */
export const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];
/** @type {(a: Point, b: Point, share: number) => Point} */
export const between = (a, b, share) => [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];
/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
/** @type {(line: Line, step: Point) => Line} */
export const moved = (line, step) => line.map((point) => plus(point, step));
/** @type {(line: Line) => Line} */
export const reversed = (line) => [...line].reverse();

/**
 * 0 at `from`, 1 at `to`, and level beyond both.
 * @type {(value: number, from: number, to: number) => number}
 */
export const ramp = (value, from, to) => Math.min(1, Math.max(0, (value - from) / (to - from)));

/**
 * The index of the point with the least `measure`.
 * @type {<T>(line: T[], measure: (point: T) => number) => number}
 */
export function least(line, measure) {
  const values = line.map(measure);
  return values.indexOf(Math.min(...values));
}

/**
 * A smooth line through points written as "x,y x,y …" (Catmull-Rom).
 * @param {string} text
 */
export function curve(text) {
  const knots = text.split(" ").map((pair) => pair.split(",").map(Number));
  const line = [];
  for (let index = 0; index < knots.length - 1; index++) {
    const [b, c] = knots.slice(index);
    const [a, d] = [knots[index - 1] ?? b, knots[index + 2] ?? c];
    for (let t = 0; t < 1; t += 0.125) {
      const at = (/** @type {number} */ i) =>
        b[i] +
        0.5 *
          t *
          (c[i] - a[i] + t * (2 * a[i] - 5 * b[i] + 4 * c[i] - d[i] + t * (3 * (b[i] - c[i]) + d[i] - a[i])));
      line.push([at(0), at(1)]);
    }
  }
  return [...line, last(knots)];
}

/**
 * The line, bent so that it runs from `start` to `end`. Without `end` it is only moved.
 * @type {(line: Line, start: Point, end?: Point) => Line}
 */
export function pinned(line, start, end) {
  const first = minus(start, line[0]);
  const final = end ? minus(end, last(line)) : first;
  return line.map((point, index) => plus(point, between(first, final, index / (line.length - 1))));
}

/**
 * Rounds off the corners of a tracing. Every second pass pushes back, so that the line does not shrink.
 * @type {(line: Line, passes: number) => Line}
 */
export function smoothed(line, passes) {
  for (let pass = 0; pass < 2 * passes; pass++) {
    const share = pass % 2 ? -0.4 : 0.6;
    line = line.map((point, index, all) =>
      index && all[index + 1] ? between(point, between(all[index - 1], all[index + 1], 0.5), share) : point,
    );
  }
  return line;
}

/**
 * The line, moved to the left of its direction by `width(share of its length)`.
 * @type {(line: Line, width: (share: number) => number) => Line}
 */
export function beside(line, width) {
  return line.map((point, index) => {
    const [dx, dy] = minus(line[index + 2] ?? last(line), line[index - 2] ?? line[0]);
    const step = width(index / (line.length - 1)) / (Math.hypot(dx, dy) || 1);
    return plus(point, [-dy * step, dx * step]);
  });
}

/**
 * The place on the line that is nearest the point, its distance, and the index of the point before it.
 * @param {Point} point
 * @param {Line} line
 */
export function nearest(point, line) {
  let [leastSquare, index, share] = [Infinity, 0, 0];
  for (let at = 0; at < line.length - 1; at++) {
    const dx = line[at + 1][0] - line[at][0];
    const dy = line[at + 1][1] - line[at][1];
    const x = point[0] - line[at][0];
    const y = point[1] - line[at][1];
    const along = ramp(x * dx + y * dy, 0, dx * dx + dy * dy || 1);
    const square = (x - along * dx) ** 2 + (y - along * dy) ** 2;
    if (square < leastSquare) [leastSquare, index, share] = [square, at, along];
  }
  return { gap: Math.sqrt(leastSquare), index, place: between(line[index], line[index + 1], share) };
}

/** @param {Point} point */
const written = ([x, y]) => `${x.toFixed(2)} ${y.toFixed(2)}`;

/**
 * SVG path data for the lines, joined end to end.
 * @param {Line[]} lines
 */
export const path = (...lines) => `M${lines.flat().map(written).join("L")}`;
/** @param {Line[]} lines */
export const closedPath = (...lines) => `${path(...lines)}Z`;

// @ts-nocheck
/** Joins a frame's loose lines into the filled regions of a head, as SVG path data by class name. */

import * as art from "./artwork.js";
import {
  beside,
  between,
  closedPath,
  distance,
  least,
  minus,
  moved,
  nearest,
  path,
  pinned,
  plus,
  reversed,
  smoothed,
} from "./lines.js";
import { LIPS_TOGETHER } from "./reading.js";

const FAR_BELOW = [18, -70];
const SKIN_DEPTH = 6.5;
const PRESSED_GAP = 3.5;
// The nose's passage is drawn lower than it is, so that it does not outweigh the mouth.
const NASAL_HEIGHT = 0.5;

const extended = (line) => [...line, plus(line.at(-1), FAR_BELOW)];
const centre = (line) => line.reduce((mean, point, index) => between(mean, point, 1 / (index + 1)));
const frontmost = (line) => least(line, ([x]) => x);

/** How far the face's artwork moves to meet this nose. */
export const faceShift = ({ nose }) => minus(nose[frontmost(nose)], art.NOSE_TIP);

function skin(parts) {
  const { nose, upper_lip, lower_lip, jaw, neck } = parts;
  const shift = faceShift(parts);
  const skull = moved(art.SKULL, shift);
  const back = [...skull, ...pinned(art.NAPE, skull.at(-1), plus(neck.at(-1), [68, -22])), [150, -200]];
  const noseEnd = nose.slice(Math.round(frontmost(nose) * 0.65), -2);
  const forehead = moved(art.FOREHEAD, shift);
  const brow = smoothed([...pinned(forehead, forehead[0], noseEnd[0]), ...noseEnd.slice(1)], 10);
  const chin = smoothed([...jaw.slice(2, -4), ...neck.slice(6)], 12);
  // The outline dips into the mouth, where the airway and the lips cover it.
  return closedPath(brow, upper_lip.slice(2), lower_lip, extended(chin), reversed(back));
}

function airway(parts, port) {
  const { upper_lip, lower_lip, hard_palate, velum, pharyngeal_wall, tongue } = parts;
  // The dark of the mouth begins a little way inside the lips.
  const upper = upper_lip.slice(Math.min(frontmost(upper_lip) + 9, upper_lip.length - 1));
  const lower = lower_lip.slice(0, Math.max(frontmost(lower_lip) - 7, 1));
  const wall = reversed(pharyngeal_wall.slice(0, port.wallIndex + 1));
  const sparse = (line) => line.filter((_, index) => index % 4 === 0);
  const larynx = [...sparse(reversed(parts.arytenoid_cartilage)), ...sparse(parts.trachea_back)];
  const rear = extended(smoothed([...wall, ...larynx], 5));
  const front = reversed(
    extended(smoothed([...sparse(reversed(parts.epiglottis)), ...sparse(parts.trachea_front)], 3)),
  );
  const [upperGum, lowerGum] = [parts.upper_incisor, parts.lower_incisor].map(centre);
  const roof = [...upper, upperGum, ...hard_palate, ...velum.slice(0, port.velumIndex + 1), port.wallPlace];
  const height = Math.abs(upper[0][1] - lower.at(-1)[1]);
  const opening = plus(between(lower.at(-1), upper[0], 0.5), [height * 0.3, 0]);
  return {
    airway: `${path(roof, rear, front, tongue, [lowerGum], lower)}Q${opening} ${upper[0]}Z`,
    lining: path([port.wallPlace], rear) + path(front),
  };
}

function nose(parts, port) {
  const { velum, pharyngeal_wall, hard_palate } = parts;
  const underside = parts.nose.slice(frontmost(parts.nose));
  const [rearEdge, frontEdge] = [0.55, 0.3].map((share) => underside[Math.round(share * underside.length)]);
  const level = parts.nasopharynx[0][1];
  const vault = parts.nasopharynx.map(([x, y]) => [x, level + (y - level) * NASAL_HEIGHT]);
  const roof = pinned(art.NASAL_ROOF, vault.at(-1), frontEdge);
  const floor = pinned(art.NASAL_FLOOR, rearEdge, velum.at(-1));
  const wall = [port.wallPlace, ...pharyngeal_wall.slice(port.wallIndex + 1, -3), ...vault.slice(4)];
  const ceiling = smoothed(
    [...wall, ...roof].filter((_, index) => index % 2 === 0),
    8,
  );
  const nasalFace = smoothed([...floor, ...reversed(velum.slice(port.velumIndex, -1))], 3);

  const throat = plus(pharyngeal_wall[Math.max(0, port.wallIndex - 12)], [-4, 0]);
  const gate = between(velum[port.velumIndex], port.wallPlace, 0.5);
  const midway = roof.map((point, index) => between(point, floor.at(-1 - index), 0.5));
  const exit = moved(
    [
      [-4, -5],
      [-10, -10],
    ],
    midway.at(-1),
  );
  const turn = [gate[0], midway[0][1]];
  return {
    nasal: closedPath(
      nasalFace,
      [plus(velum[port.velumIndex], [0, -0.4]), plus(port.wallPlace, [0, -0.4])],
      ceiling,
    ),
    vault: path(ceiling.slice(0, -3)),
    palate: closedPath(
      hard_palate,
      velum.slice(1, port.velumIndex),
      reversed(nasalFace.slice(floor.length / 3)),
      art.UPPER_GUM.slice(6),
    ),
    flow: `${path([throat, gate])}C${between(gate, turn, 0.7)} ${turn} ${path(midway, exit).slice(1)}`,
    "flow-tip": closedPath(moved(art.ARROW, exit[1])),
  };
}

function lowerMouth({ tongue, epiglottis, lower_lip, lower_incisor, jaw }) {
  const root = epiglottis[Math.round(epiglottis.length * 0.75)];
  const [front, rear] = [tongue.at(-1), root[1] < tongue[0][1] ? root : tongue[0]];
  const size = distance(front, rear) / distance(art.TONGUE_BASE[0], art.TONGUE_BASE.at(-1));
  const base = pinned(
    art.TONGUE_BASE.map((point) => between([0, 0], point, size)),
    front,
    rear,
  );
  const leaf = beside(epiglottis, (share) => 3.2 * Math.sqrt(Math.sin(Math.PI * share ** 1.5)));
  const underSkin = beside(jaw, (share) => SKIN_DEPTH * (1.5 - share)).slice(3, -7);
  return {
    floor: closedPath(
      smoothed([lower_lip[12], ...underSkin, epiglottis[6]], 12),
      epiglottis.slice(6),
      [tongue, lower_incisor].map(centre),
    ),
    tongue: closedPath(tongue, base),
    epiglottis: closedPath(epiglottis, reversed(leaf)),
  };
}

/** The red of a lip: its line, closed by a curve that swells away from the mouth. */
function lip(line, swell) {
  const [start, end] = [line[0], line.at(-1)];
  const [near, far] = [0.15, 0.85].map((share) => plus(between(end, start, share), swell));
  return `${path(line)}C${near} ${far} ${start}Z`;
}

/** Traced lips are round and meet at a point. Real ones flatten, so the gap beside that point is filled. */
function pressedLips({ lower_lip, upper_lip }) {
  const pairs = lower_lip
    .map((point) => ({ point, ...nearest(point, upper_lip) }))
    .filter(({ gap }) => gap < PRESSED_GAP);
  return {
    seal: closedPath(
      pairs.map(({ point }) => point),
      reversed(pairs.map(({ place }) => place)),
    ),
    seam: path(pairs.map(({ point, place }) => between(point, place, 0.5))),
  };
}

export function regions(parts, { port, contacts }) {
  const lipsMeet = contacts.some(({ name }) => name === LIPS_TOGETHER);
  return {
    skin: skin(parts),
    ...airway(parts, port),
    ...nose(parts, port),
    ...lowerMouth(parts),
    ...(lipsMeet ? pressedLips(parts) : { seal: "", seam: "" }),
    folds: path(parts.vocal_folds),
    lips: lip(parts.upper_lip.slice(8, -4), [1, 2.2]) + lip(parts.lower_lip.slice(9, -4), [1, -2.2]),
    teeth: closedPath(parts.upper_incisor) + closedPath(parts.lower_incisor),
    contact: contacts.map(({ places }) => path([places[places.length >> 1]]) + art.RING).join(""),
  };
}

/** Only of the parts that the model has, which are those in `contours`. */
export function targetLines({ tongue, upper_lip, lower_lip, velum }, contours) {
  const lines = {
    tongue,
    upper_lip: upper_lip.slice(7),
    lower_lip: lower_lip.slice(6),
    velum: velum.slice(5, -5),
  };
  return Object.keys(lines)
    .filter((name) => name in contours)
    .map((name) => path(lines[name]))
    .join("");
}

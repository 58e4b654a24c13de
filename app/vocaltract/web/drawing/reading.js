// @ts-nocheck
/** What a frame shows: what touches what, the voice, air through the nose, and doubt. */

import { least, nearest, ramp } from "./lines.js";

// Millimetres. Oral vowels leave the port ajar.
const PORT_SHUT = 3;
const PORT_OPEN = 4.2;

export const LIPS_TOGETHER = "Lips together";

const DOUBTFUL = 0.25;
const TRUSTED = 0.65;

/** The narrowest place between the velum and the rear wall: where the nose's passage begins. */
function velarPort({ velum, pharyngeal_wall }) {
  const found = velum.map((point) => nearest(point, pharyngeal_wall));
  const velumIndex = least(found, ({ gap }) => gap);
  const { gap, place, index } = found[velumIndex];
  const pressed = velum.some(([x], at) => x > found[at].place[0]);
  return { gap: pressed ? 0 : gap, velumIndex, wallIndex: index, wallPlace: place };
}

/** Measured as the service does: on its own lines, which smoothing would part, and with its own gap. */
function contacts(shape, parts, anatomy) {
  const lines = { ...parts, ...anatomy.fitted(shape.contours), ...anatomy.fitted(shape.outlines ?? {}) };
  const { tongue, lower_lip, upper_lip, upper_incisor, hard_palate } = lines;
  const velum = shape.outlines?.velum ? lines.velum : parts.velum;
  const touching = (mover, target) =>
    mover
      .map((point) => nearest(point, target))
      .filter(({ gap }) => anatomy.millimetres(gap) < shape.touching)
      .map(({ place }) => place);
  const third = Math.round(hard_palate.length / 3);
  const lips = touching(lower_lip, upper_lip);
  const ridge = touching(tongue, hard_palate.slice(0, third + 1));
  const roof = [...hard_palate.slice(third), ...velum.slice(0, Math.round(velum.length / 3))];
  const toothEdge = upper_incisor.filter(([, y]) => y < -2);
  // Closed lips also lie on the teeth, and so does a tongue that is on the ridge.
  const onTeeth = (mover, closure) =>
    closure.length || toothEdge.length < 2 ? [] : touching(mover, toothEdge);
  return Object.entries({
    [LIPS_TOGETHER]: lips,
    "Lip on teeth": onTeeth(lower_lip, lips),
    "Tongue on teeth": onTeeth(tongue, ridge),
    "Tongue tip up": ridge,
    "Tongue on roof": touching(tongue, roof),
  })
    .filter(([, places]) => places.length)
    .map(([name, places]) => ({ name, places }));
}

/** A stand-in for either part says nothing of the nose. */
export const showsNasalAir = ({ contours }) => "velum" in contours && "pharyngeal_wall" in contours;

/** `voicing`, `nasal` and `trust` run from 0 to 1. */
export function readFrame(parts, anatomy, shape) {
  const { voicing, confidence } = shape;
  const port = velarPort(parts);
  const voice = ramp(voicing ?? 0, 0.35, 0.65);
  const open = showsNasalAir(shape) ? ramp(anatomy.millimetres(port.gap), PORT_SHUT, PORT_OPEN) : 0;
  return {
    port,
    contacts: contacts(shape, parts, anatomy),
    voicing: voice,
    // The velum also hangs open at rest, when no sound comes through it.
    nasal: open * (voicing == null ? 1 : voice),
    trust: ramp(confidence ?? 1, DOUBTFUL, TRUSTED),
  };
}

/**
 * What no model gives, and stand-ins for what a model may lack. The face is to the left, y is up, the
 * origin is the front of the alveolar ridge, and the throat's rear wall is at x = 75.
 */

import { curve } from "./lines.js";

/** @import { Lines } from "./lines.js" */

/** @type {Lines} */
export const STAND_INS = {
  nose: curve("-6,49 -15,42 -24,34 -26,27 -21,22 -14,19 -12,13"),
  hard_palate: curve("0,0 7,2 15,6 24,10 33,9 41,7"),
  upper_incisor: curve("-1,5 -3.6,1 -4.2,-5 -2,-2 0.5,1 -1,5"),
  lower_incisor: curve("0,0 2.5,-3 6.5,-8 6,-12 1.5,-7 0,0"),
  nasopharynx: curve("75,18 74,28 69,37 56,41"),
  jaw: curve("-12,-19 -13,-26 -14,-35 -7,-45 8,-49 30,-52 46,-60 55,-71"),
  neck: curve("55,-71 59,-85 66,-108"),
  trachea: curve("0,0 3,-14 12,-42"),
  epiglottis: curve("61,-64 64,-55 65,-40"),
  arytenoid_cartilage: curve("75,-67 68,-65 69,-54 77,-52"),
  vocal_folds: curve("62,-67 71,-68"),
  tongue: curve("65,-40 62,-25 50,-13 37,-3 17,-2 4,-8 5,-20"),
  upper_lip: curve("-13,13 -14,10 -15,6 -14,3 -10,0 -6,0 -4,3"),
  lower_lip: curve("1,-18 -2,-13 -5,-8 -11,-5 -16,-8 -15,-14 -11,-20"),
  pharyngeal_wall: curve("78,-49 77,-38 77,-27 78,-16 78,-3 77,7 75,18"),
  velum: curve("45,8 53,8 61,7 69,4 73,-1 74,-7 73,-13"),
};

/** These move with the tip of the nose, and so does `FACE`. */
export const NOSE_TIP = [-27.5, 32];
export const FOREHEAD = curve("10,100 -3,84 -7,70 -7.5,60 -12,51 -20,42");
export const SKULL = curve("10,100 60,112 112,96 130,55 124,15 112,-8");

export const FACE = {
  hair:
    "M-10 83C-14 105 18 121 60 121C112 121 142 93 141 53C140 26 131 4 117-9C113-12 108-11 105-6" +
    "C102 0 101 10 101 20L90 50C85 48 81 45 79 41C71 49 64 62 61 78C55 74 47 73 39 74C42 78 43 82 43 86" +
    "C33 80 20 79 10 81C12 84 13 87 13 90C6 85-2 83-10 83Z",
  shine: "M36 108C58 115 88 112 108 98M116 91C119 88 122 84 124 80",
  ear: "M85 42C88 53 106 53 107 38C108 26 99 14 91 15C86 15 84 19 84 23",
  "ear-fold": "M90 40C94 46 101 44 101 37C101 31 97 29 95 24",
  eye: "M6 57C7 65 13 68 18 66C22 65 25 61 27 56C23 53 17 51.5 12 51.5C8 51.5 6 53 6 57Z",
  iris: "M6.4 58.6a5.6 6.8 0 1 0 11.2 0a5.6 6.8 0 1 0-11.2 0",
  glint: "M8.2 61a1.8 1.8 0 1 0 3.6 0a1.8 1.8 0 1 0-3.6 0",
  lid: "M3.6 62.4L6.6 61C10 69 22 69 27.5 56",
  brow: "M4 73C11 77 21 76 28 70.5",
};

export const NAPE = curve("112,-8 109,-32 112,-60 122,-88 134,-130");
export const NASAL_FLOOR = curve("-18,21 -10,24 2,22 18,19.5 36,16.5 50,11");
export const NASAL_ROOF = curve("54,32 36,34 16,35.5 -2,35 -15,31.5 -23,24");
export const UPPER_GUM = curve("10,21 2,18 -2,11 -3,4");
export const TONGUE_BASE = curve("0,0 7,-7 20,-13 38,-16 52,-17 60,-13");

/** From the front of the neck. */
export const SHIRT = "M-3 2C20-2 46 5 64 19C78 6 88-12 92-60H-26C-20-24-12-8-3 2Z";
export const COLLAR = "M-3 2C20-2 46 5 64 19L69 13.5C48-2 20-9-7.5-4Z";

/** From the front of the throat. */
export const VOICE_WAVES = "M-5 3Q-8-3-2-7M-10 4Q-15-5-5-11M-15 5Q-22-7-8-15";

/** From the place that they mark. */
export const ARROW = [
  [-3.6, -3],
  [3, -1.8],
  [-1.2, 3.2],
];
export const RING = "m-8 0a8 8 0 1 0 16 0a8 8 0 1 0-16 0";

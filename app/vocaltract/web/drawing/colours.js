/** The picture's style. Its signs differ in form and lightness as well as in hue. */

export const PICTURE_STYLE = `
svg[part="picture"] {
  --skin: var(--vt-skin, #f4cba8);
  --hair: var(--vt-hair, #5b3a29);
  --tongue: var(--vt-tongue, #ee6378);
  --lips: var(--vt-lips, #dd6670);
  --airway: var(--vt-airway, #47213d);
  --tissue: var(--vt-tissue, #f5b0a6);
  --air: var(--vt-air, #2fa8f0);
  --voice: var(--vt-voice, #7b3fb5);
  --outline: color-mix(in srgb, var(--skin) 55%, #5a2410);
  background: var(--vt-background, #eef6fb);
  forced-color-adjust: none;
  fill: none;
  stroke-linecap: round;
  stroke-linejoin: round;
}
.skin, .ear { fill: var(--skin); stroke: var(--outline); stroke-width: 0.8; }
.ear-fold { stroke: var(--outline); stroke-width: 1; }
.hair { fill: var(--hair); }
.shine { stroke: #fff; stroke-opacity: 0.16; stroke-width: 3.5; }
.eye, .glint { fill: #fff; }
.iris { fill: #33221c; }
.lid { stroke: #33221c; stroke-width: 1.3; }
.brow { stroke: var(--hair); stroke-width: 2; }
.shirt { fill: var(--vt-shirt, #3d9ca8); }
.collar { fill: #fff; fill-opacity: 0.45; }
.lining, .vault { stroke: var(--tissue); stroke-width: 5; stroke-linecap: butt; }
.airway { fill: var(--airway); }
.nasal.shut { fill: url(#port); }
.throat { stop-color: var(--airway); }
.passage { stop-color: color-mix(in srgb, var(--airway) 16%, var(--tissue)); }
.nasal.open { fill: var(--airway); }
.palate, .floor, .epiglottis { fill: var(--tissue); }
.backing { fill: var(--skin); }
.tongue.tissue { fill: var(--tongue); }
.lips.tissue, .seal.tissue { fill: var(--lips); stroke: var(--lips); stroke-width: 0.5; }
.seam { stroke: color-mix(in srgb, var(--lips) 65%, #000); stroke-width: 0.45; }
.teeth { fill: var(--vt-teeth, #fff); stroke: #8a6f70; stroke-width: 0.35; }
.folds { stroke: var(--tissue); stroke-width: 2.4; }
.folds.voiced { stroke: color-mix(in srgb, var(--voice) 45%, #fff); stroke-width: 3.4; }
.waves { stroke: var(--voice); stroke-width: 1.7; }
.flow { stroke: var(--air); stroke-width: 2.4; stroke-dasharray: 3 4.5; }
.flow-tip { fill: var(--air); stroke: var(--air); }
.contact.edge { stroke: var(--airway); stroke-opacity: 0.55; stroke-width: 1.7; }
.contact.core { stroke: var(--vt-contact, #ffe14d); stroke-width: 1.1; }
.label { fill: var(--vt-label, #1c2733); font: 600 16px system-ui, sans-serif; }
.target.edge { stroke: #fff; stroke-width: 1.7; }
.target.dashes { stroke: var(--vt-target, #00407a); stroke-width: 1; stroke-dasharray: 2.4 2.2; }
`;

/** The controls' style. They take the page's font and text colour, so they suit a dark page too. */

export const PANEL_STYLE = `
:host {
  --accent: var(--vt-accent, #0b5cad);
  --radius: var(--vt-radius, 12px);
  --line: color-mix(in srgb, currentColor 45%, transparent);
  --wash: color-mix(in srgb, currentColor 6%, transparent);
  position: relative;
  display: block;
  width: 100%;
  max-width: 36rem;
}
:host([hidden]), [hidden] { display: none !important; }
* { box-sizing: border-box; }
p, ul { margin: 0; padding: 0; }
.unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
:focus-visible { outline: 3px solid var(--accent); outline-offset: 2px; }

.stage { position: relative; }
svg[part="picture"] { display: block; width: 100%; aspect-ratio: 1; border-radius: var(--radius); }
.notes, .tools { position: absolute; display: flex; gap: 6px; color: #1c2733; }
.notes { top: 8px; left: 8px; right: 60px; flex-direction: column; align-items: start; pointer-events: none; }
.note { display: flex; gap: 4px; align-items: center; max-width: 100%; padding: 3px 9px; font-size: 0.875em; }
.note span { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.note, .tools button { background: #fffe; border-radius: 22px; }
.tools { right: 8px; bottom: 8px; flex-direction: column; }
:host([mirror]) .tools { right: auto; left: 8px; }
:host([mirror]) .notes { right: 8px; left: 60px; align-items: end; }

.icon { flex: none; width: 22px; height: 22px; fill: none; stroke: currentColor; stroke-width: 2; }
.icon { stroke-linecap: round; stroke-linejoin: round; }
.row { display: flex; gap: 6px; align-items: center; }
.row, .signs { margin-top: 8px; }
button, select, input[type="text"] {
  min-width: 44px;
  min-height: 44px;
  padding: 0 10px;
  border: 1px solid var(--line);
  border-radius: var(--radius);
  background: var(--wash);
  color: inherit;
  font: inherit;
}
option { color: CanvasText; background: Canvas; }
button { display: inline-flex; gap: 6px; align-items: center; justify-content: center; cursor: pointer; }
button { touch-action: manipulation; }
button:hover:enabled { border-color: currentColor; }
button:disabled { opacity: 0.45; cursor: default; }
button.primary, .tools button[aria-pressed="true"] { background: var(--accent); border-color: var(--accent); color: #fff; }
button.listening { background: #b3261e; border-color: #b3261e; color: #fff; }
input[type="range"] { flex: 1; width: 0; height: 44px; margin: 0; accent-color: var(--accent); }
input[type="text"] { flex: 1; width: 0; background: none; font-size: max(1em, 16px); }
::placeholder { color: inherit; opacity: 0.7; }
.sources:not(:has(button:not([hidden]))) { display: none; }
/* Equal widths, so that none moves when its name changes. */
.sources button { flex: 1 1 0; gap: 3px; padding: 0 2px; font-size: min(1em, 4.5vw); overflow-wrap: anywhere; }

.signs { display: flex; gap: 6px; list-style: none; font-size: 0.8125em; line-height: 1.1; }
.signs li { flex: 1; display: flex; gap: 5px; align-items: center; justify-content: center; height: 2.6em; }
.signs li { min-width: 0; padding: 0 6px; border: 1px dashed var(--line); border-radius: var(--radius); }
.signs .icon { width: 18px; height: 18px; }
.signs .lit { border: 1px solid transparent; color: #14202b; }
.sign-contact.lit { background: var(--vt-contact, #ffe14d); }
.sign-voice.lit { background: color-mix(in srgb, var(--vt-voice, #7b3fb5) 35%, #fff); }
.sign-nasal.lit { background: color-mix(in srgb, var(--vt-air, #2fa8f0) 55%, #fff); }

/* On a phone, the mouth, the controls and the word share one screen. */
@media (max-width: 40rem) and (orientation: portrait) {
  .layout:has(.sources button:not([hidden])) svg[part="picture"] { max-height: max(13rem, 100svh - 21rem); }
}
@media (max-height: 30rem) and (orientation: landscape) {
  .layout { display: flex; flex-wrap: wrap; gap: 0 12px; align-items: start; }
  .stage { flex: 1 1 13rem; }
  .controls { flex: 1 1 18rem; min-width: 0; }
  .controls:not(:has([data-control]:not([hidden]), .problem:not(.unseen))) { display: none; }
  svg[part="picture"] { max-height: max(13rem, 100svh - 1.5rem); }
}

@media (forced-colors: active) {
  .signs .lit, button[aria-pressed="true"] { border: 3px solid Highlight; }
}
`;

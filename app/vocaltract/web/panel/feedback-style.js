/** The style of the word, its cues, the gauge and errors. Each mark has a sign as well as a colour. */

export const FEEDBACK_STYLE = `
.feedback { display: flow-root; container-type: inline-size; }
.letters, .cue, .trials, .problem, .status, .next, .nearness > div { margin-top: 8px; }
.letters:empty, .trials:empty { display: none; }
.feedback .right, .nearness .there { background: #d5f2dc; color: #0b4a22; }
.feedback :is(.wrong, .omission, .extra) { background: #ffe2b8; color: #5a2d00; }
.feedback .unsure { background: #e6e9f0; color: #2b3442; }

.letters { display: flex; flex-wrap: wrap; gap: 6px 0.5em; justify-content: center; }
.letters { font-weight: 600; line-height: 1.25; text-align: center; overflow-wrap: anywhere; }
/* As large as lets the letters and their tiles share a line. */
.letters { font-size: clamp(1.25em, (100cqi - 14px * var(--tiles)) / (0.72 * var(--letters)), 2em); }
.word { display: flex; flex-wrap: wrap; justify-content: center; align-items: start; min-width: 0; }
.word > span { padding-top: 2px; }
.word .focus { text-decoration: underline 0.14em var(--accent); text-underline-offset: 0.14em; }
.judged .word { gap: 3px; }
.word button { flex-direction: column; gap: 0; justify-content: start; min-width: max(24px, 1.05em); }
.word button { min-height: calc(1.25em + 24px); padding: 0 0.1em 2px; border: 2px solid transparent; }
.word .icon { width: 18px; height: 18px; stroke-width: 3; }
.word button > span:empty { display: none; }
.word button:has(> span:empty) { justify-content: center; }
.word button.omission { background: none; border: 2px dashed #c26a00; color: inherit; }
.word button.omission > span { opacity: 0.6; }
.word button.aside { background: none; }
.word .current > span { text-decoration: underline 2px; }
.feedback button[aria-pressed="true"] { box-shadow: 0 0 0 2px var(--accent); }

.status { display: flex; gap: 8px; align-items: center; justify-content: center; min-height: 1.5em; }
.status { font-size: 0.9375em; text-align: center; overflow-wrap: anywhere; }
.status meter { flex: none; }
.cue { display: flex; flex-wrap: wrap; gap: 4px 10px; align-items: center; justify-content: end; }
.cue { padding: 8px 8px 8px 12px; border-radius: var(--radius); }
.cue p { flex: 1 1 11em; display: flex; gap: 12px; align-items: center; min-height: 44px; overflow-wrap: anywhere; }
.cue b { flex: none; max-width: 40%; font-size: 1.5em; }
.cue span::first-letter { text-transform: uppercase; }
.cue button, .problem button { flex: none; background: #fffc; font-size: 0.875em; }
.trials { display: flex; flex-wrap: wrap; gap: 4px; align-items: center; justify-content: center; }
.trials button { min-width: 36px; padding: 0; border-color: transparent; }
.trials p { padding-inline: 6px; font-weight: 600; }
.next { width: 100%; overflow-wrap: anywhere; }

details { font-size: 0.875em; }
summary { padding: calc(22px - 0.625em) 0; line-height: 1.25; cursor: pointer; }
dl { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(12em, 100%), 1fr)); gap: 0 1.5em; margin: 0 0 6px; }
dl div { display: flex; gap: 8px; justify-content: space-between; padding: 3px 0; border-top: 1px solid var(--wash); }
dd { margin: 0; font-weight: 600; font-variant-numeric: tabular-nums; text-align: end; }

.nearness > div { position: relative; display: grid; place-items: center; min-height: 44px; overflow: hidden; }
.nearness > div { border-radius: 22px; background: #e6e9f0; color: #2b3442; font-weight: 600; text-align: center; }
.nearness div div { position: absolute; inset: 0 auto 0 0; background: #ffd28f; transition: width 0.12s linear; }
.nearness .there div { background: #86dc9f; }
.nearness span { position: relative; }

.problem { display: flex; gap: 10px; align-items: center; justify-content: space-between; overflow-wrap: anywhere; }
.problem { background: #fff3e0; color: #4a2400; }
.problem:not(.unseen) { padding: 10px 12px 0; border: 2px solid #9a4a00; border-radius: var(--radius); }
.problem button, .problem details p { margin-bottom: 10px; }

@media (forced-colors: active) {
  .nearness div div { border-bottom: 8px solid Highlight; }
}
`;

/** One sound of an attempt in a therapist's terms, and in millimetres. */

import { html } from "../dom.js";

/** @import { Extra, Sound } from "../vocal-tract.js" */
/** @import { Say } from "./wording.js" */

const signed = new Intl.NumberFormat(undefined, {
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
  signDisplay: "exceptZero",
});
const percent = new Intl.NumberFormat(undefined, { style: "percent" });

/** @type {(say: Say, sound: Sound | Extra) => HTMLElement[]} */
export function measurements(say, sound) {
  const meant = "symbol" in sound ? sound : null;
  const written = (/** @type {string | null | undefined} */ symbol) =>
    symbol ? `/${symbol}/` : say("nothing");
  // A sound that was left out has no shape to measure.
  const differences = Object.entries(meant?.heard ? meant.differences : {});
  const rows = [
    [say("meant"), written(meant?.symbol)],
    [say("heard"), written(sound.heard)],
    [say("score"), meant && percent.format(meant.score)],
    [say("pattern"), sound.process && say("process", sound)],
    ...differences.map(([name, mm]) => [
      say(/** @type {any} */ (name)),
      say("millimetres", { value: signed.format(mm) }),
    ]),
  ];
  const items = rows.flatMap(([term, value]) =>
    term && value ? html("div", {}, html("dt", {}, term), html("dd", {}, value)) : [],
  );
  return [html("dl", {}, ...items), html("p", {}, differences.length ? say("differences") : "")];
}

// @ts-nocheck
/** A comparison as a table: per sound of the target, what was heard and how each constriction differs. */

import { html } from "../dom.js";
import { VERDICTS } from "../panel/wording.js";
import { VARIABLES } from "./variables.js";

const signed = new Intl.NumberFormat("en", {
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
  signDisplay: "exceptZero",
});

export function comparisonTable(sounds) {
  const names = Object.keys(VARIABLES).filter((name) =>
    sounds.some(({ differences }) => name in differences),
  );
  const headings = ["Target", "Heard", "Cue", ...names.map((name) => VARIABLES[name])];
  const row = ({ symbol, heard, verdict, cue, differences }) =>
    html(
      "tr",
      { class: verdict },
      html("th", { scope: "row" }, symbol),
      html("td", {}, heard ?? "nothing"),
      html("td", { class: "cue" }, cue ?? VERDICTS[verdict]),
      ...names.map((name) => html("td", {}, name in differences ? signed.format(differences[name]) : "")),
    );
  return html(
    "table",
    {},
    html(
      "caption",
      {},
      "Attempt minus target, in millimetres. Plus is wider, further out, or for a place further back.",
    ),
    html("thead", {}, html("tr", {}, ...headings.map((heading) => html("th", { scope: "col" }, heading)))),
    html("tbody", {}, ...sounds.map(row)),
  );
}

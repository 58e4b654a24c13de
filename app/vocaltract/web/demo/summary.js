/** A word list's results, as a sheet to print. Each word counts by its last recording. */

import { html } from "../dom.js";
import { marksOf } from "../panel/marks.js";
import { speaker } from "../panel/wording.js";

/** @import { Comparison, Tally } from "../vocal-tract.js" */
/** @import { Entry } from "./word-list.js" */

const POSITIONS = /** @type {const} */ (["initial", "medial", "final"]);

/** @type {(right: number, count: number) => string} */
const share = (right, count) =>
  count ? `${right} of ${count} (${Math.round((100 * right) / count)}%)` : "–";

/**
 * As in the service's own percentages, sounds that could not be told are left out.
 * @param {Tally[]} tallies
 */
function added(tallies) {
  const [right, wrong] = /** @type {const} */ (["right", "wrong"]).map((verdict) =>
    tallies.reduce((sum, tally) => sum + tally[verdict], 0),
  );
  return share(right, right + wrong);
}

/** @type {(caption: string, headings: string[], rows: (Node | string)[][]) => HTMLElement} */
function table(caption, headings, rows) {
  const body = rows.map(([first, ...rest]) =>
    html("tr", {}, html("th", { scope: "row" }, first), ...rest.map((cell) => html("td", {}, cell))),
  );
  const head = html("tr", {}, ...headings.map((heading) => html("th", { scope: "col" }, heading)));
  return html("table", {}, html("caption", {}, caption), html("thead", {}, head), html("tbody", {}, ...body));
}

/** @param {Entry} entry */
function wordRow({ text, attempts, last }) {
  if (!last) return [text, "not tried", ""];
  const words = marksOf(last);
  const faults = words.flat().filter(({ counts, kind }) => counts && kind !== "right");
  const written = words.flatMap((marks) => [
    ...marks.map((mark) =>
      faults.includes(mark) && mark.letters ? html("mark", {}, mark.letters) : mark.letters,
    ),
    " ",
  ]);
  const notes = faults.map(({ letters, kind, sound }) => {
    const said = kind !== "unsure" && sound?.heard && `heard as /${sound.heard}/`;
    const terms = [said, sound?.process && `(${sound.process})`].filter(Boolean).join(" ");
    return html(
      "div",
      {},
      html("b", {}, letters || "extra sound"),
      terms ? ` ${terms}: ` : ": ",
      sound?.cue ?? "",
    );
  });
  const { trials, trials_right } = last.summary;
  const result = [
    speaker(null)(last.verdict),
    trials > 1 && `tries right: ${share(trials_right, trials)}`,
    attempts > 1 && `recording ${attempts}`,
  ];
  return [html("span", {}, ...written), result.filter(Boolean).join("; "), html("div", {}, ...notes)];
}

/** @param {Comparison[]} results */
function soundRows(results) {
  const tallies = results.flatMap(({ summary }) => summary.by_sound);
  const sounds = results.flatMap(({ sounds }) => sounds).filter((sound) => sound.in_focus);
  const spelt = (/** @type {string} */ symbol) =>
    [
      ...new Set(
        sounds.filter((sound) => sound.symbol === symbol).map(({ letters }) => letters.toLowerCase()),
      ),
    ].join(", ");
  const wrong = (/** @type {string} */ symbol) =>
    tallies.reduce((sum, each) => sum + (each.symbol === symbol ? each.wrong : 0), 0);
  const symbols = [...new Set(sounds.map(({ symbol }) => symbol))].sort().sort((a, b) => wrong(b) - wrong(a));
  return symbols.map((symbol) => [
    `/${symbol}/`,
    spelt(symbol),
    ...POSITIONS.map((position) =>
      added(tallies.filter((each) => each.symbol === symbol && each.position === position)),
    ),
  ]);
}

/** @type {(entries: Entry[], focus: string) => HTMLElement[]} */
export function summary(entries, focus) {
  const results = entries.flatMap(({ last }) => last ?? []);
  const told = results.filter(({ verdict }) => verdict !== "unsure");
  const totals = [
    ["Words tried", `${results.length} of ${entries.length}`],
    [
      focus ? `Words with ${focus} right` : "Words right",
      share(told.filter(({ verdict }) => verdict === "right").length, told.length),
    ],
    ["Consonants correct", added(results.map(({ summary }) => summary.consonants))],
  ];
  const list = html(
    "dl",
    {},
    ...totals.map(([term, value]) => html("div", {}, html("dt", {}, term), html("dd", {}, value))),
  );
  if (!results.length) return [list];
  return [
    list,
    Object.assign(table("By word", ["Word", "Result", "To practise"], entries.map(wordRow)), {
      className: "words",
    }),
    table("By sound, most errors first", ["Sound", "Letters", "Start", "Middle", "End"], soundRows(results)),
  ];
}

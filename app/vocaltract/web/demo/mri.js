/** Sends an MRI clip to `/classify-vcv`, and lists its labels. */

import { html } from "../dom.js";
import { form } from "../service.js";
import { find } from "./page.js";

/** @import { Service } from "../service.js" */
/** @typedef {{label: string, probability: number}} Ranked */
/** @typedef {{label: string, match: boolean, start: number, end: number, top: Ranked[], [part: string]: any}} Token */

const SHOWN = 5;
// A small file can hold minutes of video.
const PATIENCE_SECONDS = 120;
const percent = new Intl.NumberFormat("en", { style: "percent" });

/** @type {(token: Token, open: boolean) => HTMLElement} */
function ranking(token, open) {
  const best = (/** @type {string} */ name) =>
    Object.keys(token[name] ?? {})
      .slice(0, 1)
      .map((value) => `${name} ${value}`);
  const time = `${token.start.toFixed(2)} to ${token.end.toFixed(2)} s`;
  const facts = token.match
    ? [percent.format(token.top[0].probability), time, ...["vowel", "consonant", "place"].flatMap(best)]
    : [time];
  const item = (/** @type {Ranked} */ { label, probability }) =>
    html(
      "li",
      {},
      html("b", {}, label),
      html("meter", { value: probability, "aria-hidden": true }),
      percent.format(probability),
    );
  return html(
    "details",
    open && token.match ? { open: "" } : {},
    html("summary", {}, html("b", {}, token.match ? token.label : "No match"), ` ${facts.join(", ")}`),
    html("ol", {}, ...token.top.slice(0, SHOWN).map(item)),
  );
}

/** @param {Token[]} tokens */
function outcome(tokens) {
  const matches = tokens.filter(({ match }) => match).length;
  if (!matches) return "No match: this looks like running speech, or a token that the model does not know.";
  if (tokens.length === 1) return `Best label: ${tokens[0].label}.`;
  const found = `Found ${matches} ${matches === 1 ? "token" : "tokens"}`;
  return matches < tokens.length ? `${found} in ${tokens.length} stretches.` : `${found}.`;
}

/** @param {Service} service */
export function connectMriForm(service) {
  const [element, status, results] = [
    find("#mri", HTMLFormElement),
    find("#mri [role=status]"),
    find("#labels"),
  ];
  /** @type {AbortController | undefined} */
  let request;
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    request?.abort();
    const { signal } = (request = new AbortController());
    results.replaceChildren();
    status.textContent = "Working…";
    try {
      const body = form(Object.fromEntries(new FormData(element)));
      const response = await service.request("classify-vcv", { body, signal, seconds: PATIENCE_SECONDS });
      /** @type {{tokens: Token[]}} */
      const { tokens } = await response.json();
      results.append(...tokens.map((token, index) => ranking(token, index === 0)));
      status.textContent = outcome(tokens);
    } catch (error) {
      if (!signal.aborted) status.textContent = /** @type {Error} */ (error).message;
    }
  });
}

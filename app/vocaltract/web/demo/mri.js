// @ts-nocheck
/** Sends an MRI clip to `/classify-vcv`, and lists its labels. */

import { html } from "../dom.js";
import { form } from "../service.js";

const SHOWN = 5;
const percent = new Intl.NumberFormat("en", { style: "percent" });

function title({ match, label, top }) {
  return match ? `${label} (${percent.format(top[0].probability)})` : "No match";
}

function summary(tokens) {
  const matches = tokens.filter((token) => token.match).length;
  if (!matches) return "No match: this is running speech, or a token outside the labels.";
  if (tokens.length === 1) return `Best label: ${title(tokens[0])}.`;
  const others = matches < tokens.length ? `, and ${tokens.length - matches} with no match` : "";
  return `Found ${matches} ${matches === 1 ? "token" : "tokens"}${others}.`;
}

function ranking(token, open) {
  const best = (name) =>
    Object.keys(token[name] ?? {})
      .slice(0, 1)
      .map((value) => `${name} ${value}`);
  const facts = [
    `${token.start.toFixed(2)} to ${token.end.toFixed(2)} s`,
    ...(token.match ? ["vowel", "consonant", "place"] : []).flatMap(best),
  ];
  const item = ({ label, probability }) =>
    html(
      "li",
      {},
      html("b", {}, label),
      html("meter", { value: probability, "aria-hidden": true }),
      percent.format(probability),
    );
  return html(
    "details",
    open ? { open: "" } : {},
    html("summary", {}, html("b", {}, title(token)), ` ${facts.join(", ")}`),
    html("ol", {}, ...token.top.slice(0, SHOWN).map(item)),
  );
}

export function connectMriForm(element, results, service) {
  const status = element.querySelector("[role=status]");
  let request;
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    request?.abort();
    const { signal } = (request = new AbortController());
    results.replaceChildren();
    status.textContent = "Working…";
    try {
      const body = form(Object.fromEntries(new FormData(element)));
      const { tokens } = await (await service().request("classify-vcv", { body, signal })).json();
      results.append(...tokens.map((token, index) => ranking(token, index === 0 && token.match)));
      status.textContent = summary(tokens);
    } catch (error) {
      if (!signal.aborted) status.textContent = error.message;
    }
  });
}

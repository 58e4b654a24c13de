// @ts-nocheck
/** Sends an MRI clip to `/classify-vcv`, and lists its labels. */

import { html } from "../dom.js";
import { form } from "../service.js";

const SHOWN = 5;
const percent = new Intl.NumberFormat("en", { style: "percent" });

function ranking(token, open) {
  const best = (name) =>
    Object.keys(token[name] ?? {})
      .slice(0, 1)
      .map((value) => `${name} ${value}`);
  const facts = [
    `${token.start.toFixed(2)} to ${token.end.toFixed(2)} s`,
    ...["vowel", "consonant", "place"].flatMap(best),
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
    html("summary", {}, html("b", {}, token.label), ` ${facts.join(", ")}`),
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
      results.append(...tokens.map((token, index) => ranking(token, index === 0)));
      status.textContent =
        tokens.length === 1 ? `Best label: ${tokens[0].label}.` : `Found ${tokens.length} tokens.`;
    } catch (error) {
      if (!signal.aborted) status.textContent = error.message;
    }
  });
}

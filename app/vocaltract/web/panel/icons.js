/** Line icons on a 24-unit square, and buttons that carry them. */

import { html, svg } from "../dom.js";

/** @type {Record<string, string>} */
const ICONS = {
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  back: "M15 6l-6 6 6 6",
  forward: "M9 6l6 6-6 6",
  record: "M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zM5.5 11a6.5 6.5 0 0 0 13 0M12 18v3",
  stop: "M7 7h10v10H7z",
  live: "M4 10v4M8 7v10M12 4v16M16 8v8M20 11v2",
  upload: "M12 15V4M7 9l5-5 5 5M5 20h14",
  save: "M12 4v11M7 10l5 5 5-5M5 20h14",
  mirror: "M12 3v18M8 7l-5 5 5 5zM16 7l5 5-5 5z",
  closeup: "M4 10.5a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0M15.5 15.5L21 21M8 10.5h5M10.5 8v5",
  keep: "M9 4h6l-1 6 4 4H6l4-4zM12 14v7",
  contact: "M5 12a7 7 0 1 0 14 0a7 7 0 1 0-14 0",
  voice: "M17 9q-3 3 0 6M13 6q-6 6 0 12M9 3q-9 9 0 18",
  nasal: "M21 12h-2M15 12h-2M9 12H3M8 7l-5 5 5 5",
  target: "M2 12h3M10 12h4M19 12h3",
  right: "M5 13l5 5 9-11",
  wrong: "M19 12a7 7 0 1 1-2.5-5.4M17 3v4.5h-4.5",
  omission: "M5 12h14",
  extra: "M5 12h14M12 5v14",
  unsure: "M8 9a4 4 0 1 1 6 3.5q-2 1-2 3M12 20v.1",
};

/** @param {string} name */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: ICONS[name] }),
  );
}

/**
 * Without an icon or a name until `relabel` gives them.
 * @param {(event: MouseEvent) => unknown} click
 * @param {Record<string, string>} [attributes] with the class `worded`, its name is written on it
 */
export function button(click, attributes = {}) {
  return html("button", { type: "button", part: "button", click, ...attributes });
}

/** @type {(element: HTMLButtonElement, iconName: string, label: string) => void} */
export function relabel(element, iconName, label) {
  if (element.getAttribute("aria-label") === label && element.dataset.icon === iconName) return;
  const worded = element.classList.contains("worded");
  element.setAttribute("aria-label", label);
  element.dataset.icon = iconName;
  if (!worded) element.title = label;
  element.replaceChildren(icon(iconName), worded ? label : "");
}

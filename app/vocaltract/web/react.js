/** What React 19 leaves undone for a custom element. */

/**
 * Hydration attaches no handler such as `onvt-load`, and only React's private copy of the props has it.
 * Adding a listener twice does nothing, and React removes this one when the prop changes.
 * @param {HTMLElement} element
 * @param {string} type
 */
export function attachHydratedHandler(element, type) {
  const props = Object.entries(element).find(([key]) => key.startsWith("__reactProps$"))?.[1];
  const handler = props?.[`on${type}`];
  if (typeof handler === "function") element.addEventListener(type, handler);
}

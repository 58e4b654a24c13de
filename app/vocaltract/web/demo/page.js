/**
 * An element that `index.html` has.
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {new () => T} [_type]
 */
export const find = (selector, _type) => /** @type {T} */ (document.querySelector(selector));

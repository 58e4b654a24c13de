/** The element's attributes, and the properties that reflect them. */

export const INPUT = ["src", "text", "phonemes"];
export const TARGET = [
  "target-src",
  "target",
  "target-phonemes",
  "choices",
  "target-focus",
  "accept",
  "dialect",
];
export const CONNECTION = ["server", "audio-model", "phoneme-model", "live-model"];
const STRINGS = [...INPUT, ...TARGET, ...CONNECTION, "token", "controls", "strictness"];
const FLAGS = ["autoplay", "loop", "mirror", "closeup"];
/** @type {Record<string, {initial: number, least: number, most: number}>} */
const NUMBERS = {
  speed: { initial: 1, least: 0.125, most: 2 },
  "max-seconds": { initial: 30, least: 0.5, most: Infinity },
};
export const ATTRIBUTES = [...STRINGS, ...FLAGS, ...Object.keys(NUMBERS)];

/**
 * Other spellings of an attribute. Until the element is defined, React writes `maxSeconds` as `maxseconds`.
 * @type {Map<string, string>}
 */
export const ALIASES = new Map([
  ...ATTRIBUTES.filter((name) => name.includes("-")).map(
    (name) => /** @type {[string, string]} */ ([name.replace("-", ""), name]),
  ),
  ["focus", "target-focus"],
]);

/** @param {string} attribute */
export const propertyName = (attribute) => attribute.replace(/-(.)/g, (_, letter) => letter.toUpperCase());

/** @param {HTMLElement} prototype */
export function reflectAttributes(prototype) {
  // React sets `focus="r"` as a property, which would hide every element's method of that name.
  Object.defineProperty(prototype, "focus", {
    get: () => HTMLElement.prototype.focus,
    set(value) {
      this.targetFocus = value;
    },
  });
  for (const name of ATTRIBUTES) {
    Object.defineProperty(prototype, propertyName(name), {
      get() {
        if (FLAGS.includes(name)) return this.hasAttribute(name);
        if (STRINGS.includes(name)) return this.getAttribute(name);
        const { initial, least, most } = NUMBERS[name];
        return Math.max(least, Math.min(Number(this.getAttribute(name)) || initial, most));
      },
      set(value) {
        if (FLAGS.includes(name)) this.toggleAttribute(name, Boolean(value) || value === "");
        else if (value == null) this.removeAttribute(name);
        else this.setAttribute(name, value);
      },
    });
  }
}

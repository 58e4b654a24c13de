/** Ready-made word lists. Each has its sounds in several places of a word. */

/** @type {Record<string, {focus: string, words: string}>} */
export const LISTS = {
  "Many sounds": {
    focus: "",
    words:
      "pig, ball, moon, fish, van, thumb, feather, teeth, duck, nose, sun, zebra, leaf, rabbit, shoe, " +
      "watch, jam, yellow, spoon, green",
  },
  r: { focus: "r", words: "red, rabbit, rain, carrot, parrot, arrow, tree, frog, green" },
  s: { focus: "s", words: "sun, sock, soup, messy, castle, pencil, bus, house, spoon" },
  l: { focus: "l", words: "leaf, lion, lamp, yellow, balloon, pillow, ball, bell, blue" },
  "k and g": { focus: "k, g", words: "key, cat, go, game, monkey, tiger, duck, book, pig" },
  "sh and ch": { focus: "sh, ch", words: "shoe, sheep, chair, cheese, washing, kitchen, fish, watch" },
  th: { focus: "th", words: "thumb, thin, this, birthday, feather, mother, bath, teeth" },
};

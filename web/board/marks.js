/**
 * The rings and arrows that people draw on a position. They are written as in PGN's `[%csl]` and `[%cal]`: a colour's
 * letter and one place or two, such as `Ga1` or `Ra1b2`. In every game `a1` is the scene's bottom left place.
 *
 * @import { Point, Scene } from "./scene.js"
 * @typedef {{ colour: string, from: Point, to?: Point }} Mark
 */
import { contains, samePoint } from "./scene.js";

/** @type {Record<string, string>} */
export const COLOURS = { G: "green", R: "red", B: "blue", Y: "yellow" };

const MARK = /^([GRBY])([a-z]{1,2})(\d{1,3})(?:([a-z]{1,2})(\d{1,3}))?$/;
const COMMAND = /[ \t]*\[%(?:csl|cal)\s([^\]]*)\]/g;
const LETTERS = "abcdefghijklmnopqrstuvwxyz";

/** @param {Scene} scene */
const insetOf = ({ lattice }) => (lattice === "squares" ? 0.5 : 1);

/**
 * @param {Scene} scene
 * @param {string} text
 * @returns {Mark | undefined} Unless it lies outside the scene.
 */
export function readMark(scene, text) {
  const [, colour, ...parts] = text.match(MARK) ?? [];
  /** @type {(letters: string, row: string) => Point} */
  const place = (letters, row) => [
    [...letters].reduce((column, letter) => column * 26 + LETTERS.indexOf(letter) + 1, 0) - insetOf(scene),
    scene.height - Number(row) + insetOf(scene),
  ];
  if (!colour) return undefined;
  const from = place(parts[0], parts[1]);
  const to = parts[2] ? place(parts[2], parts[3]) : from;
  if (!contains(scene, from) || !contains(scene, to)) return undefined;
  return samePoint(from, to) ? { colour, from } : { colour, from, to };
}

/**
 * @param {Scene} scene
 * @param {Mark} mark
 */
export function writeMark(scene, { colour, from, to }) {
  /** @param {Point} point */
  const place = ([x, y]) => {
    const column = x + insetOf(scene) - 1;
    return `${LETTERS[Math.floor(column / 26) - 1] ?? ""}${LETTERS[column % 26]}${scene.height - y + insetOf(scene)}`;
  };
  return colour + place(from) + (to && !samePoint(from, to) ? place(to) : "");
}

/**
 * Marks with some more, which replace any in the same places.
 *
 * @param {string[]} marks
 * @param {string[]} more
 */
export function withMarks(marks, more) {
  return [...new Map([...marks, ...more].map((mark) => [mark.slice(1), mark])).values()];
}

/** @param {string | null} list With commas between them. */
export function marksIn(list) {
  const items = list?.split(",").map((item) => item.trim()) ?? [];
  return items.filter((item) => MARK.test(item));
}

/**
 * A record's comment as its words and its marks. A command that holds anything else stays among the words.
 *
 * @param {string} [comment]
 */
export function splitComment(comment = "") {
  /** @type {string[]} */
  let marks = [];
  const words = comment.replace(COMMAND, (command, /** @type {string} */ list) => {
    if (marksIn(list).length < list.split(",").length) return command;
    marks = withMarks(marks, marksIn(list));
    return "";
  });
  return { words: marks.length > 0 ? words.trim() : comment, marks };
}

/**
 * @param {string} words
 * @param {string[]} marks
 */
export function joinComment(words, marks) {
  /** @type {(name: string, isArrow: boolean) => string} */
  const command = (name, isArrow) => {
    const chosen = marks.filter((mark) => /\d[a-z]/.test(mark) === isArrow);
    return chosen.length > 0 ? `[%${name} ${chosen}]` : "";
  };
  return [words, command("csl", false) + command("cal", true)].filter(Boolean).join(" ");
}

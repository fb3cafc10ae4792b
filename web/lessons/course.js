/**
 * A game's lessons are the `lessons.json` in its folder, and their words the messages `lesson.NAME.*`. The first
 * lesson teaches the rules.
 *
 * @typedef {object} Step
 * @property {string} name Of its messages `title`, `text` and `done`.
 * @property {string} game A spec.
 * @property {string} [after] Turns, with spaces between them.
 * @property {keyof typeof import("./goals.js").GOALS} goal
 * @property {string} [aim] The place that is ringed, where the turn must end.
 * @property {string} [avoid] A place that is ringed in red.
 * @property {string} [until] A step with this effect ends the turn early, before the rest has been taught.
 * @property {string[]} [solutions] For the goal `forces`: every turn that reaches it. A test proves the list.
 * @property {string} [hint] A turn that will do. Without it, the computer is asked.
 * @property {number} [level] Makes it a whole game, against the computer at this level.
 * @property {boolean} [overlay]
 *
 * @typedef {{ name: string, steps: Step[] }} Lesson `name` is that of its messages `title` and `text`.
 */
import { recallAll, remember } from "../lib/storage.js";

/** The names of the steps that have been done on this device. */
export function stepsDone() {
  return Object.keys(recallAll("lessons"));
}

/** @param {Step} step */
export function markDone({ name }) {
  remember(`lessons/${name}`, true);
}

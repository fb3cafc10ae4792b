/**
 * When a drill comes back. That follows from its tries alone, in whatever order they arrive, so devices need only
 * pool them.
 *
 * @typedef {{ at: number, solved: boolean }} Try `solved` is with no hint and no turn that failed.
 * @typedef {object} Standing
 * @property {number} due In milliseconds: 0 for one never tried, and infinite for one that comes back no more.
 * @property {boolean} learnt
 */
import { REST_MS } from "../puzzles/rating.js";

const DAY_MS = 86_400_000;
/** The wait after a miss, then after each time in a row that it is solved. One more time, and it is learnt. */
export const DAYS = [1, 3, 7, 16, 35];
const MOST_TRIES = 20;

/**
 * A try that comes before its time counts for nothing.
 *
 * @param {Try[]} tries
 * @returns {Standing}
 */
export function standingOf(tries) {
  let [run, due, counted] = [0, 0, 0];
  for (const { at, solved } of [...tries].sort((one, other) => one.at - other.at || +one.solved - +other.solved)) {
    if (at < due) continue;
    run = solved ? run + 1 : 0;
    counted += 1;
    due = run < DAYS.length && counted < MOST_TRIES ? at + REST_MS + (DAYS[run] - 1) * DAY_MS : Infinity;
  }
  return { due, learnt: run === DAYS.length };
}

/**
 * The whole days until a drill is due, at least one.
 *
 * @param {number} due
 */
export function daysUntil(due) {
  return Math.max(1, Math.round((due - Date.now()) / DAY_MS));
}

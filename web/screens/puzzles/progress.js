/**
 * Which puzzles this device has solved.
 *
 * @typedef {"clean" | "helped"} Result `clean` is at the first try, without a hint.
 * @import { PuzzleEntry } from "../../host/types.js"
 */
import { recallAll, remember } from "../../lib/storage.js";

export const GRADES = [1, 2, 3, 4, 5];

/** @returns {Record<string, Result | undefined>} */
export function results() {
  return recallAll("puzzles");
}

/**
 * @param {string} id
 * @param {Result} result
 */
export function keepResult(id, result) {
  if (results()[id] !== "clean") remember(`puzzles/${id}`, result);
}

/**
 * The puzzle to try next: the first after `current` that is unsolved, or else solved only with help.
 *
 * @param {PuzzleEntry[]} puzzles
 * @param {string} [current] An id.
 */
export function nextPuzzle(puzzles, current) {
  const all = results();
  const sorted = [...puzzles].sort((a, b) => a.difficulty - b.difficulty);
  const index = sorted.findIndex(({ id }) => id === current);
  const others = [...sorted.slice(index + 1), ...sorted.slice(0, Math.max(0, index))];
  return others.find(({ id }) => !all[id]) ?? others.find(({ id }) => all[id] === "helped") ?? others.at(0);
}

/**
 * The id of today's puzzle, by this device's calendar.
 *
 * @param {string} game
 */
export function dailyId(game) {
  const now = new Date();
  return `${game}-${new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10)}`;
}

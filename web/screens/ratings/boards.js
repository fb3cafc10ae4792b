/**
 * What can be played for rating, and how a rating is written.
 *
 * @typedef {Pick<import("../../host/types.js").Guide, "rated">} Guide
 */

/** Everybody's before their first game. */
export const FIRST = { rating: 1500, deviation: 350 };
/** A rating with a greater deviation is provisional, and the server leaves it out of the table. */
const SETTLED = 110;
/** Somebody without a rating may be a beginner, whom the level of 1500 would rout. */
const FIRST_LEVEL = 2;

/**
 * @param {Guide} guide
 * @param {string} spec In its standard form.
 * @param {boolean} [againstComputer]
 */
export function isRatable({ rated }, spec, againstComputer = false) {
  return rated?.boards.slice(0, againstComputer ? 1 : undefined).includes(spec) ?? false;
}

/**
 * The computer's level whose rating is nearest.
 *
 * @param {Guide} guide
 * @param {number} [rating]
 */
export function levelNear({ rated }, rating) {
  if (!rated || rating === undefined) return FIRST_LEVEL;
  const gaps = rated.levels.map((level) => Math.abs(level - rating));
  return gaps.indexOf(Math.min(...gaps)) + 1;
}

/** @param {{ deviation: number }} rating */
export const isSettled = ({ deviation }) => deviation <= SETTLED;

/**
 * "1662", with a question mark while it is provisional.
 *
 * @param {{ rating: number, deviation: number }} rating
 */
export function ratingText(rating) {
  return `${Math.round(rating.rating)}${isSettled(rating) ? "" : "?"}`;
}

/**
 * "+12" or "−12": the difference of the two ratings as they are shown.
 *
 * @param {number} rating After the game.
 * @param {number} gain
 */
export function gainText(rating, gain) {
  const shown = Math.round(rating) - Math.round(rating - gain);
  return `${shown > 0 ? "+" : shown < 0 ? "−" : "±"}${Math.abs(shown)}`;
}

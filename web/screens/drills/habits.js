/**
 * What a player's reviews of one game come to.
 *
 * @import { Review } from "./facts.js"
 */

/**
 * How often each reason was given, the commonest first.
 *
 * @param {Review[]} reviews
 */
export function habitsOf(reviews) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const [, reason] of reviews.flatMap(({ mistakes }) => mistakes))
    counts.set(reason, (counts.get(reason) ?? 0) + 1);
  const habits = [...counts].map(([reason, count]) => ({ reason, count }));
  return habits.sort((one, other) => other.count - one.count || one.reason.localeCompare(other.reason));
}

/**
 * The mistakes in each third of this player's usual game. Thirds of each game itself would call every early
 * blunder late, since it ends the game.
 *
 * @param {Review[]} reviews At least one.
 * @returns {{ part: string, first: number, last: number, count: number }[]} `first` and `last` are turns' numbers.
 */
export function partsOf(reviews) {
  const lengths = reviews.map(({ plies }) => plies).sort((one, other) => one - other);
  const third = Math.max(1, Math.round(lengths[lengths.length >> 1] / 3));
  const plies = reviews.flatMap(({ mistakes }) => mistakes.map(([ply]) => ply));
  return ["early", "middle", "late"].map((part, index) => {
    const [first, last] = [index * third + 1, part === "late" ? Infinity : (index + 1) * third];
    return { part, first, last, count: plies.filter((ply) => ply + 1 >= first && ply < last).length };
  });
}

/** @import { ReviewedTurn } from "../../host/types.js" */

/** @type {Record<string, string>} The sign that follows a turn of each verdict that faults it. */
export const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/** @param {Pick<ReviewedTurn, "verdict">} turn */
export function isFaulted({ verdict }) {
  return verdict in SIGNS;
}

/** @param {ReviewedTurn} turn */
export function isMistake({ verdict }) {
  return verdict === "mistake" || verdict === "blunder";
}

/** What a fault gains, in chance lost, by being proved, and again if the game is lost within a turn. */
const PLAINNESS = 0.3;

/**
 * How much there is to learn from a fault.
 *
 * @param {ReviewedTurn} turn
 */
export function worth(turn) {
  const lost = turn.proved === "loss";
  const plain = [lost || turn.best_proved === "win", lost && turn.refutation.length <= 1].filter(Boolean);
  return turn.best_probability - turn.win_probability + PLAINNESS * plain.length;
}

/**
 * The turn of these seats to try again: the fault that cost most and is plainest to see, the later of equals.
 * Without one, the turn after the others' worst fault, the first that is proved to win, or else the last.
 *
 * @param {ReviewedTurn[]} turns
 * @param {number[]} seats
 */
export function mostUseful(turns, seats) {
  const faults = turns.filter(isFaulted).sort((one, other) => worth(other) - worth(one) || other.ply - one.ply);
  const own = turns.filter(({ seat }) => seats.includes(seat));
  const chance = own.find(({ ply }) => ply > faults[0]?.ply) ?? own.find(({ proved }) => proved === "win");
  return faults.find((turn) => own.includes(turn)) ?? chance ?? own.at(-1);
}

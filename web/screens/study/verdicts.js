/** @import { ReviewedTurn } from "../../host/types.js" */

/** @type {Record<string, string>} The sign that follows a turn of each verdict that faults it. */
export const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/** @param {ReviewedTurn} turn */
export function isFaulted({ verdict }) {
  return verdict in SIGNS;
}

/** @param {ReviewedTurn} turn */
export function isMistake({ verdict }) {
  return verdict === "mistake" || verdict === "blunder";
}

/** The games of the library that can be reviewed for a player. */
import { kindOf } from "../../shell/catalogue.js";
import { gamesOf, seatsOf, turnsIn } from "../library/games.js";
import { idOf } from "./facts.js";

/**
 * Newest first. A game that has no result may still be being played, for a rating too, and is left out. So is one
 * in which the player had several seats, since nobody knows whose mistakes those were.
 *
 * @param {string} player A name, or "" for the person's own games.
 * @returns {Promise<import("./facts.js").Side[]>}
 */
export async function sidesOf(player) {
  const whose = player ? { player } : { mine: /** @type {const} */ (true) };
  const sides = new Map();
  for (const card of await gamesOf(whose)) {
    const [{ game, winner, guessed, plies }, [seat, another]] = [card, seatsOf(card, whose)];
    if (winner === null || !seat || another || guessed >= plies) continue;
    const turns = turnsIn(card);
    const id = `${idOf(game, turns)}.${seat}`;
    sides.set(id, { id, kind: kindOf(game).name, game, turns, seat, from: guessed });
  }
  return [...sides.values()];
}

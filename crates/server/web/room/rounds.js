/**
 * @typedef {import("../host/types.js").Room} Room
 */
import { findKey, keepKey } from "../lib/keyring.js";
import { navigate } from "../lib/router.js";
import { chime } from "../lib/sound.js";

/**
 * A player's game in the latest round.
 *
 * @param {Room} room
 * @param {number | null | undefined} player
 */
export function currentPairing({ rounds }, player) {
  return rounds.at(-1)?.games.find(({ players }) => players.includes(player ?? 0));
}

/**
 * Takes this browser's player to their game when a round starts. It does so once for each game, so
 * that they can come back to look at the standings.
 *
 * @param {Room} room
 * @param {string} [open] The game that is on the screen.
 */
export function goToNewGame(room, open) {
  const key = findKey("rooms", room.id);
  const game = currentPairing(room, key?.player);
  if (!key || !game || game.over || game.id === key.visited) return;
  keepKey("rooms", { ...key, visited: game.id });
  if (game.id === open) return;
  chime();
  navigate(`g/${game.id}`);
}

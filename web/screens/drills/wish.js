/** Whose games are to be reviewed. It is stored, so any page of any tab takes the work up, also after a reload. */
import { recall, remember } from "../../lib/storage.js";

const WISH = "reviewing/player";

/** @returns {string | null} A name, "" for the person's own games, or null for nobody. */
export function wishedPlayer() {
  return recall(WISH, null);
}

/** @param {string | null} player */
export function wish(player) {
  remember(WISH, player);
  dispatchEvent(new Event("quadrille-reviewing"));
}

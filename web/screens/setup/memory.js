/** The set-up page as it was last left, for each game. */

import { recall, remember } from "../../lib/storage.js";
import { setupPath } from "../../shell/catalogue.js";

/**
 * @param {string} game Its name.
 * @param {string} path
 * @param {boolean} own Whether the board is none of the presets.
 */
export function keepSetup(game, path, own) {
  remember(`setup/last.${game}`, path);
  if (own) remember(`setup/own.${game}`, path);
}

/** @param {string} game */
export function lastSetup(game) {
  return recall(`setup/last.${game}`, setupPath(game));
}

/**
 * The latest board of one's own, with the tools that change it.
 *
 * @param {string} game
 */
export function ownSetup(game) {
  return `${recall(`setup/own.${game}`, setupPath(game)).replace(/&custom$/, "")}&custom`;
}

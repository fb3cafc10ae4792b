/**
 * A game or a room in a list.
 *
 * @import { Game } from "../../host/server.js"
 */
import { picture } from "../../board/picture.js";
import { host } from "../../host/index.js";
import { stateOf } from "../../host/listing.js";
import { h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { language, t } from "../../lib/messages.js";
import { variantName } from "../../shell/catalogue.js";
import { headline, seatName } from "../game/words.js";
import { clockName, timeLeft } from "../setup/time-control.js";

/**
 * How long the player to move has, where a clock limits that.
 *
 * @param {Game} game
 */
export function timeToMove({ clock }) {
  return clock?.first_turn_ms ?? (clock?.running ? clock.remaining_ms[clock.running - 1] : undefined);
}

/**
 * @param {Game} game
 * @param {string | false} [remark] Follows its date, or the clock of a game in play.
 */
export function gameCard(game, remark) {
  const { id, seats, series, scene, clock, status } = game;
  const names = seats.map((_, index) => seatName(game, index + 1)).join(" – ");
  const day = new Date(game.created_ms).toLocaleDateString(language, { dateStyle: "medium" });
  const round = series.games && t("series.game-of", { number: series.number, games: series.games });
  const detail = [names, round, clock && !status.over ? clockName(clock) : day, remark].filter(Boolean).join(" · ");
  const state =
    stateOf(game) === "between" ? t("games.series-stands", { score: series.score.join("–") }) : headline(game);
  // Minutes and seconds would be false as soon as they were drawn.
  const left = game.live ? undefined : timeToMove(game);
  const due = left === undefined ? "" : ` · ${timeLeft(left)}`;
  return card(`g/${id}`, picture(scene), variantName(game.game), detail, state + due);
}

/**
 * Some rooms with their cards, but for any that has just been deleted.
 *
 * @param {string[]} ids
 */
export async function roomCards(ids) {
  const missing = (/** @type {any} */ error) => (error.code === "not-found" ? [] : Promise.reject(error));
  const rooms = (await Promise.all(ids.map((id) => host.room({ id }).catch(missing)))).flat();
  return rooms.map(({ id, title, game, code, finished }) => ({
    id,
    finished,
    card: card(`r/${id}`, icon("people"), title || t("room.untitled"), variantName(game), code),
  }));
}

/**
 * @param {string} href
 * @param {Element} drawing
 * @param {string} title
 * @param {string} detail
 * @param {string} state
 */
function card(href, drawing, title, detail, state) {
  const words = h("div", {}, h("strong", {}, title), h("span", {}, detail), h("em", {}, state));
  return h("a", { class: "card resume", href }, h("div", { class: "frame" }, drawing), words);
}

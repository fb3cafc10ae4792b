/**
 * Ratings on a game's page: beside the names, and what the end did to the player's own.
 *
 * @import * as Api from "../../host/types.js"
 */
import { ratingsIn } from "../../host/ratings.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { look, persist, quietly } from "../lobby/calls.js";
import { gainText, ratingText } from "./boards.js";

/** @param {AbortSignal} signal */
export function gameRatings(signal) {
  /** @type {{ game: Api.Game, seats: Api.GameRatings["seats"] } | undefined} */
  let known;
  let asked = "";

  return {
    /** @param {Api.Game} game Each new view of it. The server is asked only when a seat is taken, and at the end. */
    async update(game) {
      const stage = [game.status.over, game.yours, game.seats.map(({ kind }) => kind)].join(" ");
      if (!game.rated || stage === asked) return;
      asked = stage;
      const answer = await persist(() => look((token) => ratingsIn(game.id, token)), signal).catch(quietly);
      if (answer && asked === stage) known = { game, seats: answer.seats };
    },

    /**
     * "1500?", or "1662? +162" once the game is counted. Empty where there is none to show.
     *
     * @param {number} seat
     */
    beside(seat) {
      const own = known?.seats[seat - 1];
      if (!own) return "";
      return own.gain === null ? ratingText(own) : `${ratingText(own)} ${gainText(own.rating, own.gain)}`;
    },

    /** What to add to the note of the game's end, for a player. */
    atEnd() {
      if (!known?.game.status.over || known.game.yours.length === 0) return [];
      const own = known.seats[known.game.yours[0] - 1];
      if (!own || own.gain === null) return [" ", t("ratings.not-counted")];
      const words = t("ratings.now", { rating: ratingText(own), gain: gainText(own.rating, own.gain) });
      return [" ", own.person ? h("a", { class: "own-rating", href: `people/${own.person}` }, words) : words];
    },
  };
}

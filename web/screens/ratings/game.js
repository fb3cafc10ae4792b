/**
 * Ratings on a game's page: beside the names, and what the end did to the player's own.
 *
 * @import * as Api from "../../host/types.js"
 */
import { ratingsIn } from "../../host/ratings.js";
import { h, refresh } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { loadStyle } from "../../shell/router.js";
import { look, persist, quietly } from "../lobby/calls.js";
import { gainText, ratingText } from "./boards.js";

/** @param {AbortSignal} signal */
export function gameRatings(signal) {
  /** @type {HTMLElement[]} */
  const badges = [];
  const outcome = h("p", { class: "rating-outcome", hidden: true });
  let asked = "";

  /** @param {number} seat */
  const badge = (seat) => {
    badges[seat] ??= h("span", { class: "rating" });
    return badges[seat];
  };

  /** @type {(game: Api.Game, seats: Api.GameRatings["seats"]) => void} */
  const draw = ({ status, yours }, seats) => {
    for (const [index, seat] of seats.entries()) refresh(badge(index + 1), seat && [ratingText(seat), ...gainOf(seat)]);
    const own = seats[yours[0] - 1];
    outcome.hidden = !status.over || yours.length === 0;
    if (!own || own.gain === null) return refresh(outcome, t("ratings.not-counted"));
    const words = t("ratings.now", { rating: ratingText(own), gain: gainText(own.rating, own.gain) });
    refresh(outcome, own.person ? h("a", { href: `people/${own.person}` }, words) : words);
  };

  /** @param {Api.Game} game Each new view of it. */
  const update = async (game) => {
    const stage = [game.id, game.status.over, game.yours, game.seats.map(({ kind }) => kind)].join(" ");
    if (!game.rated || stage === asked) return;
    asked = stage;
    const asking = persist(() => look((token) => ratingsIn(game.id, token)), signal).catch(quietly);
    const [answer] = await Promise.all([asking, loadStyle("ratings")]);
    if (answer && asked === stage) draw(game, answer.seats);
  };

  return { update, badge, outcome };
}

/** @param {Api.SeatRating} seat */
function gainOf({ rating, gain }) {
  return gain === null ? [] : [" ", h("span", { class: gain < 0 ? "lost" : "gained" }, gainText(rating, gain))];
}

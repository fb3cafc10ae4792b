/**
 * The players of a game, with their scores and clocks.
 *
 * @typedef {import("../host/types.js").Game} Game
 */
import { inkName } from "../board/describe.js";
import { seatMark } from "../board/shapes.js";
import { h, refresh } from "../lib/dom.js";
import { t } from "../lib/messages.js";
import { isYou, seatName } from "./words.js";

const LOW_MS = 20_000;

/**
 * @param {HTMLElement} list
 * @param {Game} game
 * @param {number} elapsed Milliseconds since the host described the game.
 */
export function drawPlayers(list, game, elapsed) {
  refresh(
    list,
    game.seats.map((_, index) => player(game, index + 1, elapsed)),
  );
}

/**
 * @param {Game} game
 * @param {number} seat
 * @param {number} elapsed
 */
function player(game, seat, elapsed) {
  const { status, series, clock } = game;
  const name = seatName(game, seat);
  const place = game.seats.length - (status.out?.indexOf(seat) ?? -1);
  const out = game.seats.length > 2 && place <= game.seats.length;
  const inSeries = series.games !== null || series.number > 1;
  const remarks = [
    isYou(game, seat) && game.seats[seat - 1].name && t("seat.you"),
    out && t("game.place", { place }),
    inSeries && t("series.wins", { count: series.score[seat - 1] }),
    name !== inkName(seat) && inkName(seat),
  ].filter(Boolean);
  const left = clock && Math.max(0, clock.remaining_ms[seat - 1] - (clock.running === seat ? elapsed : 0));
  const classes = ["player", `seat-${seat}`, status.winner === seat && "winner", out && "out"];
  return h(
    "li",
    { class: classes.filter(Boolean).join(" "), "aria-current": status.to_move === seat && "true" },
    seatMark(seat),
    h("span", { class: "name" }, name),
    h(
      "span",
      { class: "remarks" },
      left !== null && h("span", { class: left < LOW_MS ? "clock low" : "clock", role: "timer" }, clockText(left)),
      remarks.join(" · "),
    ),
    status.score &&
      h("span", { class: "score" }, h("span", { class: "unseen" }, t("game.score")), `${status.score[seat - 1]}`),
  );
}

/** @param {number} milliseconds */
function clockText(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

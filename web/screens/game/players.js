/**
 * The players of a game, with their names, scores and clocks.
 *
 * @import { Game } from "../../host/server.js"
 * @import { Status } from "../../host/types.js"
 */
import { inkName } from "../../board/describe.js";
import { seatMark } from "../../board/shapes.js";
import { dialog, field, form, submitButton } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { face } from "../ladder/faces.js";
import { timeLeft } from "../setup/time-control.js";
import { inSeries, isYou, placeOf, seatName } from "./words.js";

const LOW_MS = 20_000;

/**
 * @param {Game} game
 * @param {number} seat
 * @param {Status} status Of the position that is shown.
 * @param {number} elapsed How long the running clock has run since the host described the game.
 * @param {string} rating
 */
export function playerItem(game, seat, status, elapsed, rating) {
  const { series, clock, seats } = game;
  const name = seatName(game, seat);
  const place = placeOf(seat, seats.length, status);
  const wins = series.score[seat - 1] - Number(game.status.winner === seat && !status.over);
  // After a rated game, what it earned needs the clock's place.
  const left =
    !clock || (rating && game.status.over)
      ? null
      : Math.max(0, clock.remaining_ms[seat - 1] - (clock.running === seat ? elapsed : 0));
  const look = `clock${game.live ? " live" : ""}${left !== null && left < LOW_MS ? " low" : ""}`;
  const timer = left !== null && h("span", { class: look, role: "timer" }, timeLeft(left));
  const you = isYou(game, seat) && seats[seat - 1].name !== null;
  const { level } = seats[seat - 1];
  const isCrowded = left !== null || place > 0;
  const isFull = inSeries(game) || rating !== "";
  const winsText = h("span", { class: isCrowded && "spare" }, t("series.wins", { count: wins }));
  const remarks = [
    place ? h("span", {}, t("game.place", { place })) : timer,
    rating && h("span", { class: left !== null && !game.live && "spare" }, rating),
    inSeries(game) && h("span", { class: rating ? "spare" : "wins", "data-count": wins }, winsText),
    level !== null && h("span", { class: (isFull || isCrowded) && "spare" }, t("ladder.level", { level })),
    you && h("span", { class: isFull && "spare" }, t("seat.you")),
    name !== inkName(seat) && h("span", { class: "spare" }, inkName(seat)),
  ];
  const classes = ["player", `seat-${seat}`, status.winner === seat && "winner", place > 1 && "out"];
  return h(
    "li",
    { class: classes.filter(Boolean).join(" "), "aria-current": status.to_move === seat && "true" },
    level !== null && face(level),
    seatMark(seat),
    h("span", { class: "who" }, h("span", { class: "name" }, name), h("span", { class: "remarks" }, remarks)),
    status.score &&
      h("span", { class: "score" }, h("span", { class: "unseen" }, t("game.score")), `${status.score[seat - 1]}`),
  );
}

/**
 * @param {import("./page.js").Table} table
 * @returns {import("../../lib/controls.js").Action | false}
 */
export function namesAction({ session }) {
  const { yours, in_room: inRoom, paired } = session.game;
  return (
    yours.length > 0 &&
    !inRoom &&
    !paired && { label: t("game.names"), icon: "pencil", run: () => askForNames(session) }
  );
}

/** @param {import("./session.js").Session} session */
function askForNames(session) {
  const { yours, seats } = session.game;
  const inputs = yours.map((seat) => {
    const { name } = seats[seat - 1];
    return h("input", { type: "text", maxlength: 40, required: name !== null, value: name });
  });
  const save = async () => {
    for (const [index, { value }] of inputs.entries()) {
      if (value.trim()) await session.act("rename", { seat: yours[index], name: value });
    }
    slip.close();
  };
  const fields = inputs.map((input, index) => field(inkName(yours[index]), input));
  const slip = dialog(t("game.names"), form("fields", save, fields, submitButton(t("game.names-save"))));
}

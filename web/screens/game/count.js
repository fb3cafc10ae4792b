/**
 * "Count and finish": noticing that a game can be counted, and showing the count.
 *
 * @import { Game } from "../../host/server.js"
 * @import { Outcome } from "../../host/types.js"
 */

import { seatMark } from "../../board/shapes.js";
import { host } from "../../host/index.js";
import { button, dialog, table } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { kindOf } from "../../shell/catalogue.js";
import { isYou, placeOf, seatName, spokenName } from "./words.js";

/** Asks the host, once for each of this device's turns, whether the players are walled off from each other. */
export class OutcomeWatch {
  /** @type {string | null} */
  #position = null;
  /** @type {Outcome | null} */
  #outcome = null;

  /**
   * @param {Game} game
   * @param {() => void} answered
   */
  async look(game, answered) {
    const position = game.turns.join(" ");
    if (position === this.#position || !kindOf(game.game).counts) return;
    this.#position = position;
    this.#outcome = null;
    const outcome = await host.outcome(game.game, game.turns, { prove: false }).catch(() => null);
    if (position !== this.#position) return;
    this.#outcome = outcome;
    answered();
  }

  /**
   * The outcome, if the game can be counted and finished now.
   *
   * @param {Game} game
   */
  counted({ turns, status }) {
    const outcome = turns.join(" ") === this.#position && !status.over ? this.#outcome : null;
    return outcome?.decided && outcome.count ? outcome : null;
  }
}

/**
 * Says nothing of who is ahead until it is pressed.
 *
 * @param {import("./page.js").Table} table
 * @returns {import("../../lib/controls.js").Action | null}
 */
export function countAction({ session, outcomes }) {
  const { game } = session;
  const outcome = outcomes.counted(game);
  const finish = { label: t("count.end"), primary: true, run: () => session.act("count", { version: game.version }) };
  const choices = [{ label: t("count.play-on") }, finish];
  return outcome && { label: t("count.finish"), icon: "count", run: () => showCount(game, outcome, choices) };
}

/**
 * @param {Game} game
 * @param {Outcome} outcome
 * @param {import("../../lib/controls.js").Action[]} choices
 */
export function showCount(game, { count, winner, out = [] }, choices) {
  const verdict = isYou(game, winner)
    ? t("count.you-win")
    : winner && t("count.winner", { name: spokenName(game, winner) });
  const note = kindOf(game.game).about.count_note;
  const differs = count?.free.some((free, index) => free !== count.moves[index]);
  const buttons = h("div", { class: "row choices", onclick: () => slip.close() }, choices.map(button));
  const slip = dialog(
    t("count.title"),
    count
      ? countTable(game, count, { winner, out: [...new Set([...(game.status.out ?? []), ...out])] })
      : h("p", {}, t("count.proof")),
    h("p", {}, h("strong", {}, verdict || t("game.draw"))),
    count && h("p", {}, t(game.seats.length > 2 ? "count.rule-places" : "count.rule")),
    differs && note && h("p", {}, t(note)),
    count?.exact === false && h("p", {}, t("count.bounds")),
    buttons,
  );
}

/**
 * @param {Game} game
 * @param {import("../../host/types.js").Count} count
 * @param {{ winner: number | null, out: number[] }} result
 */
function countTable(game, { free, moves, moves_at_most: most }, result) {
  const placed = free.length > 2;
  const titles = [t("count.player"), t("count.free"), t("count.turns"), ...(placed ? [t("count.place")] : [])];
  const rows = free.map((squares, index) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, seatMark(index + 1), " ", seatName(game, index + 1)),
      h("td", {}, `${squares}`),
      h("td", {}, h("strong", {}, moves[index] === most[index] ? `${moves[index]}` : `${moves[index]}–${most[index]}`)),
      placed && h("td", {}, `${placeOf(index + 1, free.length, result) || "?"}`),
    ),
  );
  return table("count", titles, rows);
}

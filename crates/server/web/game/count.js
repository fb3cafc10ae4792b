/**
 * "Count and finish": noticing that a game is decided, and showing why.
 *
 * @typedef {import("../host/types.js").Game} Game
 * @typedef {import("../host/types.js").Outcome} Outcome
 */
import { seatMark } from "../board/shapes.js";
import { host } from "../host/index.js";
import { kindOf } from "../lib/catalogue.js";
import { button, dialog } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/messages.js";
import { isYou, seatName, spokenName } from "./words.js";

/** Asks the host, once for each of this device's turns, whether the rest of the game is a formality. */
export class OutcomeWatch {
  /** @type {string | null} */
  #position = null;
  /** @type {Outcome | null} */
  #outcome = null;
  /** Players who chose to play on are asked again only when a proof turns into a count. */
  #declined = new Set();
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  /** @param {Game} game */
  async look(game) {
    const position = game.turns.join(" ");
    if (position === this.#position || !kindOf(game.game).counts) return;
    this.#position = position;
    this.#outcome = null;
    const outcome = await host.outcome(game.game, game.turns).catch(() => null);
    if (position !== this.#position) return;
    this.#outcome = outcome;
    this.#changed();
  }

  /**
   * The outcome, if the game can be finished with it now.
   *
   * @param {Game} game
   */
  decided({ turns, seats, status, hints }) {
    const outcome = turns.join(" ") === this.#position && !status.over ? this.#outcome : null;
    // A tiny board can be proved from its start, which is no reason to stop before playing.
    const proofCounts = hints && turns.length >= seats.length;
    return outcome?.decided && (outcome.count || proofCounts) ? outcome : null;
  }

  /** @param {Outcome} outcome */
  isDeclined({ count }) {
    return this.#declined.has(count !== null);
  }

  /** @param {Outcome} outcome */
  decline({ count }) {
    this.#declined.add(count !== null);
    this.#changed();
  }
}

/**
 * @param {Game} game
 * @param {Outcome} outcome
 * @param {import("../lib/controls.js").Action[]} choices
 */
export function showCount(game, { count, winner }, choices) {
  const verdict = isYou(game, winner)
    ? t("count.you-win")
    : winner && t("count.winner", { name: spokenName(game, winner) });
  const note = kindOf(game.game).about.count_note;
  const differs = count?.free.some((free, index) => free !== count.moves[index]);
  const buttons = h("div", { class: "row choices", onclick: () => slip.close() }, choices.map(button));
  const slip = dialog(
    t("count.title"),
    count ? countTable(game, count) : h("p", {}, t("count.proof")),
    h("p", {}, h("strong", {}, verdict || t("game.draw"))),
    count && h("p", {}, t("count.rule")),
    differs && note && h("p", {}, t(note)),
    count?.exact === false && h("p", {}, t("count.bounds")),
    buttons,
  );
}

/**
 * @param {Game} game
 * @param {import("../host/types.js").Count} count
 */
function countTable(game, { free, moves, moves_at_most: most }) {
  const heads = [t("count.player"), t("count.free"), t("count.turns")].map((head) => h("th", { scope: "col" }, head));
  const rows = free.map((squares, index) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, seatMark(index + 1), " ", seatName(game, index + 1)),
      h("td", {}, `${squares}`),
      h("td", {}, h("strong", {}, moves[index] === most[index] ? `${moves[index]}` : `${moves[index]}–${most[index]}`)),
    ),
  );
  return h("table", {}, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, rows));
}

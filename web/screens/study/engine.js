/**
 * The computer's best turns in a position, listed and drawn on the board, from ever longer searches.
 *
 * @import { Position } from "../../host/server.js"
 * @import { Advice } from "../../host/types.js"
 */
import { gesturesOf } from "../../board/walk.js";
import { host } from "../../host/index.js";
import { button } from "../../lib/controls.js";
import { h, pause, refresh, svg } from "../../lib/dom.js";
import { explain, t } from "../../lib/messages.js";
import { chance } from "./words.js";

const LINES = 3;
const SEARCHES_MS = [100, 500, 2000];
const LONG_SEARCH_MS = 10_000;
/** Positions that are only stepped through cost the host nothing. */
const SETTLE_MS = 150;

export class Engine {
  element = h("div", { class: "engine" });
  /** @type {Position | null} */
  #position = null;
  /** @type {Advice | null} */
  #advice = null;
  #thinking = false;
  #asked = 0;
  /** @type {Promise<unknown>} A search cannot be called off, so the next waits for it. */
  #search = Promise.resolve();
  #board;
  #listener;

  /**
   * @param {import("../../board/board.js").Board} board
   * @param {{ play: (turn: string) => void, advised: (advice: Advice) => void }} listener
   */
  constructor(board, listener) {
    this.#board = board;
    this.#listener = listener;
  }

  /** @param {Position} position The one that the board shows, in a game that goes on. */
  think(position) {
    this.stop();
    this.#position = position;
    this.#deepen(position, SEARCHES_MS);
  }

  stop() {
    this.#asked += 1;
    this.#position = this.#advice = null;
    this.#thinking = false;
    this.#draw();
  }

  /**
   * @param {Position} position
   * @param {number[]} times
   */
  async #deepen({ game, turns }, times) {
    const asked = ++this.#asked;
    let failure = "";
    this.#thinking = true;
    this.#draw();
    await Promise.all([pause(SETTLE_MS), this.#search]);
    for (const time_ms of times) {
      if (asked !== this.#asked) return;
      const search = host.advice(game, turns, { time_ms, lines: LINES }).catch((error) => {
        failure = explain(error);
        return null;
      });
      this.#search = search;
      const advice = await search;
      if (asked !== this.#asked) return;
      if (!advice) break;
      this.#advice = advice;
      this.#listener.advised(advice);
      if (advice.lines.every(({ proved }) => proved)) break;
      this.#draw();
    }
    this.#thinking = false;
    this.#draw(this.#advice ? "" : failure);
  }

  #draw(failure = "") {
    const [position, lines] = [this.#position, this.#advice?.lines ?? []];
    const sketches = lines.map(({ turns, proved }, rank) => ({
      gestures: position ? gesturesOf(position.steps, turns[0]) : [],
      look: `candidate rank-${rank + 1} ${proved ? `proved ${proved}` : "estimate"}`,
    }));
    this.#board.sketch(sketches.reverse());
    const longer = button({
      label: t("analysis.longer"),
      icon: "plus",
      iconOnly: true,
      disabled: this.#thinking || (lines.length > 0 && lines.every(({ proved }) => proved)),
      run: () => void (this.#position && this.#deepen(this.#position, [LONG_SEARCH_MS])),
    });
    const items = lines.map((line, rank) => this.#candidate(line, rank));
    this.element.setAttribute("aria-busy", String(this.#thinking));
    refresh(
      this.element,
      position && this.#advice && gauge(position, this.#advice),
      failure && h("p", { class: "aside" }, failure),
      items.length > 0 && h("ol", { class: "candidates", "aria-label": t("analysis.candidates") }, items),
      position && longer,
    );
  }

  /**
   * @param {import("../../host/types.js").Line} line
   * @param {number} rank
   */
  #candidate({ turns: [turn, ...replies], win_probability, proved }, rank) {
    const look = `candidate rank-${rank + 1} ${proved ? `proved ${proved}` : "estimate"}`;
    return h(
      "li",
      {},
      h(
        "button",
        { type: "button", class: look, "data-key": `rank-${rank}`, onclick: () => this.#listener.play(turn) },
        h("span", { class: "chance" }, chance(win_probability, proved)),
        h("b", {}, ` ${turn}`),
        h("span", { class: "replies" }, ` ${replies.join(" ")}`),
      ),
    );
  }
}

/**
 * A strip in the players' inks, shared as their chances are.
 *
 * @param {Position} position
 * @param {Advice} advice
 */
function gauge({ seats, status }, { win_probability: share }) {
  const mover = status.to_move ?? 1;
  const [seat, width] = seats === 2 && mover === 2 ? [1, 1 - share] : [mover, share];
  return svg(
    "svg",
    { class: "gauge", viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": "true" },
    svg("rect", { class: seats === 2 && "seat-2", width: 1, height: 1 }),
    svg("rect", { class: `seat-${seat}`, width, height: 1 }),
  );
}

/**
 * The computer's best turns in a position, listed and drawn on the board: from a few ever longer searches, and then
 * from one without an end, if that is asked for.
 *
 * @import { Position } from "../../host/server.js"
 * @import { Advice, Line, Pondered } from "../../host/types.js"
 */
import { gesturesOf } from "../../board/walk.js";
import { host } from "../../host/index.js";
import { Thinker } from "../../host/thinker.js";
import { button, menu, toast } from "../../lib/controls.js";
import { fill, h, pause, refresh, svg } from "../../lib/dom.js";
import { explain, language, t } from "../../lib/messages.js";
import { lightsUp, linePictures } from "../../shell/turns.js";
import { chance } from "./words.js";

const LINES = 3;
const TURNS_SHOWN = 6;
const SEARCHES_MS = [100, 500, 2000];
/** Positions that are only stepped through cost the host nothing. */
const SETTLE_MS = 150;
/** Lines that changed more often could not be read, or pressed. */
const REDRAW_MS = 1000;

export class Engine {
  #lines = h("div", { class: "engine-lines" });
  #control = h("div", { class: "engine-control" });
  #count = h("span", { class: "engine-count" });
  element = h("div", { class: "engine" }, this.#lines, this.#control, this.#count);
  /** @type {Position | null} */
  #position = null;
  /** @type {Advice | null} */
  #advice = null;
  #asked = 0;
  /** @type {Promise<unknown>} A search with an end cannot be called off, so the next waits for it. */
  #search = Promise.resolve();
  #thinker = new Thinker();
  #board;
  #listener;

  /**
   * @param {import("../../board/board.js").Board} board
   * @param {object} listener
   * @param {(turn: string) => void} listener.play
   * @param {(advice: Advice) => void} listener.advised
   * @param {(page: string) => string} listener.pathTo Another page's address for this position.
   */
  constructor(board, listener) {
    this.#board = board;
    this.#listener = listener;
  }

  /** @param {Position} position The one that the board shows, in a game that goes on. */
  think(position) {
    this.stop();
    this.#position = position;
    this.#deepen(position);
  }

  stop() {
    this.#asked += 1;
    this.#position = this.#advice = null;
    this.#thinker.stop();
    this.#drawLines();
    this.#drawControl();
  }

  get #isSettled() {
    return Boolean(this.#advice?.lines.every(({ proved }) => proved));
  }

  /** @param {Position} position */
  async #deepen({ game, turns }) {
    const asked = ++this.#asked;
    let failure = "";
    this.#drawControl(true);
    await Promise.all([pause(SETTLE_MS), this.#search]);
    for (const time_ms of SEARCHES_MS) {
      if (asked !== this.#asked) return;
      const search = host.advice(game, turns, { time_ms, lines: LINES }).catch((error) => {
        failure = explain(error);
        return null;
      });
      this.#search = search;
      const advice = await search;
      if (asked !== this.#asked) return;
      if (advice) this.#take(advice);
      if (!advice || this.#isSettled) break;
    }
    if (!this.#advice) this.#drawLines(failure);
    this.#drawControl();
  }

  /** @param {Position} position */
  async #ponder({ game, turns }) {
    const asked = ++this.#asked;
    let [drawnAt, isDelayed] = [-Infinity, false];
    const advanced = (/** @type {Pondered} */ { nodes, advice }) => {
      isDelayed = false;
      const short = nodes.toLocaleString(language, { notation: "compact" });
      const words = h("span", { class: "unseen" }, t("ponder.searched", { nodes }));
      fill(this.#count, h("span", { "aria-hidden": "true" }, short), words);
      // What is shown gives way only to a search that has seen more.
      if (!advice || nodes < (this.#advice?.nodes ?? 0) || performance.now() < drawnAt + REDRAW_MS) return;
      drawnAt = performance.now();
      this.#take(advice);
    };
    const delayed = (/** @type {unknown} */ error) => {
      if (!isDelayed) toast(`${explain(error)} ${t("ponder.waiting")}`);
      isDelayed = true;
    };
    const search = this.#thinker.ponder({ game, turns, lines: LINES }, { advanced, delayed });
    this.#drawControl();
    const last = await search.catch((error) => toast(explain(error)));
    if (asked !== this.#asked) return;
    if (last?.advice) this.#take(last.advice);
    this.#thinker.stop();
    this.#drawControl();
  }

  /** @param {Advice} advice */
  #take(advice) {
    this.#advice = advice;
    this.#listener.advised(advice);
    this.#drawLines();
  }

  #offerMore() {
    const position = this.#position;
    if (!position) return;
    const ponder = () => void (position === this.#position && this.#ponder(position));
    menu(t("analysis.longer"), [
      !this.#isSettled && { label: t("ponder.start"), icon: "hint", run: ponder },
      position.seats === 2 && { label: t("prove.title"), icon: "check", href: this.#listener.pathTo("prove") },
    ]);
  }

  #drawControl(isDeepening = false) {
    const { isBusy } = this.#thinker;
    const control = button({
      label: t(isBusy ? "analysis.stop" : "analysis.longer"),
      icon: isBusy ? "close" : "plus",
      iconOnly: true,
      disabled: this.#isSettled && this.#position?.seats !== 2,
      run: () => (this.#thinker.isBusy ? this.#thinker.stop() : this.#offerMore()),
    });
    control.dataset.key = "longer";
    this.element.classList.toggle("pondering", isBusy);
    this.element.setAttribute("aria-busy", String(isDeepening));
    refresh(this.#control, this.#position && control);
    fill(this.#count);
  }

  #drawLines(failure = "") {
    const [position, advice] = [this.#position, this.#advice];
    if (!position || !advice) {
      this.#board.sketch([]);
      return fill(this.#lines, failure && h("p", { class: "aside" }, failure));
    }
    const sketches = advice.lines.map((line, rank) => ({
      gestures: gesturesOf(position.steps, line.turns[0]),
      look: lookOf(line, rank),
    }));
    this.#board.sketch(sketches.reverse());
    const items = advice.lines.map((line, rank) => this.#candidate(position, line, rank));
    const list = h("ol", { class: "candidates", "aria-label": t("analysis.candidates") }, items);
    refresh(this.#lines, gauge(position, advice), list);
  }

  /**
   * @param {Position} position
   * @param {Line} line
   * @param {number} rank
   */
  #candidate({ game, turns: before }, line, rank) {
    const [turn] = line.turns;
    const [first, ...replies] = linePictures(game, [...before, ...line.turns.slice(0, TURNS_SHOWN)], before.length);
    const candidate = h(
      "button",
      {
        type: "button",
        class: lookOf(line, rank),
        "data-key": `rank-${rank}`,
        onclick: () => this.#listener.play(turn),
      },
      h("span", { class: "chance" }, `${chance(line.win_probability, line.proved)} `),
      first,
      h("span", { class: "replies" }, replies),
    );
    return h("li", {}, lightsUp(candidate, this.#board, game, [...before, turn]));
  }
}

/** @type {(line: Line, rank: number) => string} */
const lookOf = ({ proved }, rank) => `candidate rank-${rank + 1} ${proved ? `proved ${proved}` : "estimate"}`;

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

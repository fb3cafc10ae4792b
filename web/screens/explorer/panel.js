/**
 * The explorer beside the analysis board: what was played in its position, and how it scored.
 *
 * @import { Position } from "../../host/server.js"
 * @import { ExploredTurn } from "../../host/types.js"
 * @import { Findings } from "./sources.js"
 */
import { gesturesOf } from "../../board/walk.js";
import { button, guarded, select } from "../../lib/controls.js";
import { fill, h, pause } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { explain, language, t } from "../../lib/messages.js";
import { lightsUp, turnPicture } from "../../shell/turns.js";
import { whenLibraryChanges } from "../library/games.js";
import { addOwnGames } from "../library/own-games.js";
import { chance } from "../study/words.js";
import { chooseSource, chosenSource, editFilter, filterOf, filterWords, SOURCE_NAMES } from "./choice.js";
import { opinionOf } from "./opinions.js";
import { percent, resultStrip, showExamples } from "./results.js";
import { SOURCES } from "./sources.js";

const ROWS_A_TIME = 10;
const SKETCHED = 3;
/** Positions that are only stepped through cost the host no search. */
const SETTLE_MS = 150;

export class ExplorerPanel {
  #filter = h("button", { type: "button", class: "explorer-choice", onclick: guarded(() => this.#editFilter()) });
  #findings = h("div", { class: "explorer-findings", tabindex: -1 });
  /** @type {Position | null} */
  #position = null;
  #asked = 0;
  #hasOwnGames = false;
  #board;
  #play;

  /**
   * @param {object} page
   * @param {import("../../board/board.js").Board} page.board
   * @param {(turn: string) => void} page.play
   * @param {AbortSignal} page.signal
   */
  constructor({ board, play, signal }) {
    this.#board = board;
    this.#play = play;
    const choose = (/** @type {string} */ name) => {
      chooseSource(name);
      this.#look();
    };
    const names = SOURCE_NAMES.map((name) => [name, t(`explorer.source.${name}`)]);
    this.sources = select(names, chosenSource(), choose, { "aria-label": t("explorer.source") });
    const bar = h("div", { class: "explorer-bar" }, this.sources, this.#filter);
    this.element = h("section", { class: "explorer", "aria-label": t("analysis.explorer") }, bar, this.#findings);
    whenLibraryChanges(() => chosenSource() === "library" && this.#look(), signal);
    signal.addEventListener("abort", () => this.stop());
  }

  /** @param {Position} position */
  show(position) {
    this.#position = position;
    this.#look();
  }

  stop() {
    this.#position = null;
    this.#leave();
  }

  /** The rows stay until others come, so that nothing flickers, and do nothing meanwhile. */
  #leave() {
    this.#findings.setAttribute("aria-busy", "true");
    this.#board.sketch([]);
    const asked = ++this.#asked;
    return () => asked === this.#asked;
  }

  #editFilter() {
    return this.#position && editFilter(chosenSource(), this.#position.seats, () => this.#look());
  }

  async #look() {
    const [position, source] = [this.#position, chosenSource()];
    if (!position) return;
    const [isWanted, filter] = [this.#leave(), filterOf(source)];
    this.sources.value = source;
    const words = source === "book" ? t("explorer.explain") : filterWords(filter) || t("explorer.all");
    fill(this.#filter, icon(source === "book" ? "hint" : "person"), h("span", {}, words));
    if (source === "library" && !this.#hasOwnGames) {
      this.#hasOwnGames = true;
      // Without a connection the library has those from before.
      addOwnGames().catch(() => {});
    }
    try {
      const { moving, ...fixed } = filter;
      const seat = moving ? (position.status.to_move ?? undefined) : fixed.seat;
      const findings = await SOURCES[source](position, { ...fixed, seat });
      if (!isWanted()) return;
      if (findings.lines.length > 0 || !filterWords(filter)) this.#draw(position, findings, isWanted);
      else this.#fill(h("p", { class: "aside" }, t("explorer.none-chosen")));
    } catch (error) {
      const retry = button({ label: t("common.retry"), run: () => this.#look() });
      if (isWanted()) this.#fill(h("p", { class: "aside" }, explain(error)), retry);
    }
  }

  /** @param {...import("../../lib/dom.js").Child} children */
  #fill(...children) {
    const hadFocus = this.#findings.contains(document.activeElement);
    fill(this.#findings, ...children);
    if (hadFocus && !this.#findings.contains(document.activeElement)) this.#findings.focus();
    this.#findings.scrollTop = 0;
    this.#findings.setAttribute("aria-busy", "false");
  }

  /**
   * @param {Position} position
   * @param {Findings} findings
   * @param {() => boolean} isWanted
   */
  #draw(position, findings, isWanted) {
    const { lines, note, more } = findings;
    const remark = note && h("p", { class: "aside" }, note);
    if (lines.length === 0) return this.#fill(remark, more && h("a", { href: "library" }, t("explorer.add")));

    const all = lines.reduce((sum, { games }) => sum + games, 0);
    const body = h("tbody");
    const extend = () => {
      const next = lines.slice(body.rows.length, body.rows.length + ROWS_A_TIME);
      const rows = next.map((line) => this.#row(position, line, line.games / all, findings, isWanted));
      body.append(...rows);
      if (document.activeElement === further) rows[0].querySelector("button")?.focus();
      further.hidden = body.rows.length === lines.length;
    };
    const further = h("button", { type: "button", class: "plain", onclick: extend }, t("explorer.more"));
    const titles = [t("explorer.turn"), t("explorer.games"), t("explorer.results"), t("explorer.computer")];
    const heads = titles.map((title) => h("th", { scope: "col" }, title));
    extend();
    this.#fill(h("table", {}, h("thead", {}, h("tr", {}, heads)), body), further, remark);
    const sketch = (/** @type {ExploredTurn} */ { turn }) => ({
      gestures: gesturesOf(position.steps, turn),
      look: "explored",
    });
    this.#board.sketch(lines.slice(0, SKETCHED).map(sketch));
  }

  /**
   * @param {Position} position
   * @param {ExploredTurn} line
   * @param {number} share
   * @param {Findings} findings
   * @param {() => boolean} isWanted
   */
  #row(position, line, share, findings, isWanted) {
    const [{ game }, turns] = [position, [...position.turns, line.turn]];
    const play = () => isWanted() && this.#play(line.turn);
    const turn = h("button", { type: "button", "data-key": "turn", onclick: play }, turnPicture(game, turns));
    const list = guarded(() => isWanted() && showExamples(position, line, findings));
    const games = h(
      "button",
      { type: "button", class: "games", title: t("explorer.examples"), onclick: list },
      h("span", { class: "unseen" }, `${t("explorer.examples")}: `),
      h("u", {}, line.games.toLocaleString(language)),
      h("small", {}, ` ${percent(share)}`),
    );
    const view = h("td", { class: "opinion" }, "…");
    pause(SETTLE_MS)
      .then(() => opinionOf(position, line.turn, isWanted))
      // A busy engine takes nothing from the counts.
      .catch(() => null)
      .then((opinion) => {
        if (opinion !== undefined) view.textContent = opinion ? chance(opinion.win_probability, opinion.proved) : "–";
      });
    const first = h("th", { scope: "row" }, lightsUp(turn, this.#board, game, turns));
    return h("tr", {}, first, h("td", {}, games), h("td", {}, resultStrip(line)), view);
  }
}

/**
 * The strip above the analysis board. A phone has room for one panel at a time.
 *
 * @import { Position } from "../../host/server.js"
 * @typedef {"computer" | "explorer" | "draw" | "quiet"} PanelName
 *
 * @typedef {object} Panel
 * @property {HTMLElement} element
 * @property {(position: Position) => void} show Called once the board shows a position.
 * @property {() => void} stop The position is being left, or the panel closed.
 */
import { button } from "../../lib/controls.js";
import { h, refresh } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { loadStyle } from "../../shell/router.js";
import { levelName } from "../ladder/levels.js";
import { Engine } from "./engine.js";
import { Palette } from "./palette.js";
import { playerName } from "./words.js";

/**
 * The panels that are there from the start.
 *
 * @param {import("./analysis-board.js").Analysis} analysis
 * @returns {Record<Exclude<PanelName, "explorer">, Panel>}
 */
export function panelsOf(analysis) {
  const engine = new Engine(analysis.easel.desk.board, {
    play: (turn) => analysis.play(turn),
    advised: (advice) => analysis.say(advice),
    pathTo: (page) => analysis.pathTo(page, analysis.current),
  });
  const think = (/** @type {Position} */ position) => position.status.over || engine.think(position);
  return {
    computer: { element: engine.element, show: think, stop: () => engine.stop() },
    draw: new Palette(analysis),
    quiet: banner(analysis),
  };
}

/**
 * @param {import("./analysis-board.js").Analysis} analysis
 * @param {AbortSignal} signal
 * @returns {Promise<Panel>}
 */
export async function loadExplorer(analysis, signal) {
  const [{ ExplorerPanel }] = await Promise.all([import("../explorer/panel.js"), loadStyle("explorer")]);
  return new ExplorerPanel({ board: analysis.easel.desk.board, play: (turn) => analysis.play(turn), signal });
}

/**
 * Says why the computer gives no advice.
 *
 * @param {import("./analysis-board.js").Analysis} analysis
 * @returns {Panel}
 */
function banner(analysis) {
  const element = h("div", { class: "banner" });
  const draw = () => {
    const { sparring, tree } = analysis;
    const text = sparring
      ? t("analysis.sparring", { name: playerName(tree.heading, sparring.seat), opponent: levelName(sparring.level) })
      : t("analysis.quiet");
    const stop = sparring && button({ label: t("analysis.stop"), run: () => analysis.spar(null) });
    refresh(element, h("p", { class: "aside" }, text), stop);
  };
  return { element, show: draw, stop: draw };
}

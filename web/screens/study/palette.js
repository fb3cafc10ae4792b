/**
 * Drawing rings and arrows on the analysis board, and the pens to choose from.
 *
 * @import { Panel } from "./panels.js"
 */
import { Marker } from "../../board/marker.js";
import { COLOURS, withMarks } from "../../board/marks.js";
import { button, toast } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";

export function drawingHelp() {
  return matchMedia("(hover: none)").matches ? t("marks.help") : `${t("marks.help")} ${t("marks.help-keys")}`;
}

/** @implements {Panel} */
export class Palette {
  #marker;

  /** @param {import("./analysis-board.js").Analysis} analysis */
  constructor(analysis) {
    /** @type {(turns: string[], added: string[], removed: string[]) => void} */
    const change = (turns, added, removed) =>
      analysis.note(({ root }) => {
        const branch = root.follow(turns);
        branch.drawn = withMarks(branch.drawn, added).filter((mark) => !removed.includes(mark));
      });
    const clear = () => {
      const { turns, drawn } = analysis.current;
      if (drawn.length === 0) return;
      change(turns, [], drawn);
      toast(t("common.deleted"), { undo: () => change(turns, drawn, []) });
    };
    this.#marker = new Marker(analysis.easel.desk.board, (mark, isAdded) =>
      change(analysis.current.turns, isAdded ? [mark] : [], isAdded ? [] : [mark]),
    );
    const pens = Object.entries(COLOURS).map(([colour, name]) => {
      const onchange = () => {
        this.#marker.colour = colour;
      };
      const state = { checked: colour === this.#marker.colour, "aria-label": t(`marks.${name}`), onchange };
      return h("label", { class: `felt-${colour}` }, h("input", { type: "radio", name: "pen", ...state }));
    });
    this.element = h(
      "div",
      { class: "palette" },
      h("div", { role: "radiogroup", "aria-label": t("marks.colour") }, pens),
      button({ label: t("marks.clear"), icon: "back", run: clear }),
    );
  }

  show() {
    this.#marker.on = true;
  }

  stop() {
    this.#marker.on = false;
  }
}

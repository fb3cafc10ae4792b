/**
 * What the editor asks of a way to draw. Games on points are traced, and games in squares are shaded.
 *
 * @import { Point, Shape } from "../../board/scene.js"
 *
 * @typedef {object} Copy A position as far as it has been copied.
 * @property {string} game A valid spec, which gives the board and the rules.
 * @property {Shape[]} marks What the players drew.
 * @property {number} mover The seat that is said to be next.
 * @property {boolean} [flipped] Whether the paper shows the board upside down.
 * @property {(string | null)[]} [names]
 * @property {boolean} [asked] Whether it is known who began, and toward which end.
 * @property {boolean} [shuffled] Whether its maker says that the marks are not in the order of play.
 * @property {number} [guessed] How many turns were a guess already in the position that it began from.
 *
 * @typedef {object} Sheet What a medium draws on.
 * @property {import("../../board/board.js").Board} board
 * @property {Copy} copy
 * @property {(changes: Partial<Copy>, joined?: boolean) => void} change `joined` to the change before, for "Undo".
 *
 * @typedef {object} Reading
 * @property {string} game
 * @property {string[]} turns
 * @property {import("../../host/types.js").Status} status
 * @property {number} [guessed] How many of its first turns nobody is known to have made.
 *
 * @typedef {object} Verdict
 * @property {Reading[]} readings The games that the copy can be. None if it has a fault.
 * @property {string} text
 * @property {boolean} [unsettled] Whether the standing depends on something that the medium has yet to ask.
 * @property {Point[]} [points] Where the fault is.
 * @property {Shape[]} [implied] What follows from the marks, such as where the ball is.
 *
 * @typedef {object} Medium
 * @property {() => Node[]} controls Its brushes, as they now stand.
 * @property {() => void} [redrawn] Called after each drawing of the board.
 * @property {() => Promise<Verdict>} read
 * @property {() => Promise<boolean>} [complete] Asks for what the paper does not show. False if there is no answer.
 */
import { h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";

/**
 * A row of brushes, of which one is chosen.
 *
 * @param {{ name: string, sign: Node }[]} brushes
 * @param {(index: number) => void} choose
 * @param {boolean} named Whether there is room for their names.
 */
export function brushRow(brushes, choose, named) {
  const items = brushes.map(({ name, sign }, index) => {
    const state = { checked: index === 0, onchange: () => choose(index) };
    const input = h("input", { type: "radio", name: "brush", "aria-label": name, ...state });
    return h(
      "label",
      { class: named ? "brush named" : "brush", title: name },
      input,
      sign,
      named && h("span", {}, name),
    );
  });
  return h("div", { class: "brushes", role: "radiogroup", "aria-label": t("setup.brush") }, items);
}

/**
 * Points along a pointer's way, close enough together that a quick hand skips nothing.
 *
 * @param {Point} from
 * @param {Point} to
 * @returns {Point[]}
 */
export function along([x, y], [toX, toY]) {
  const count = Math.ceil(Math.hypot(toX - x, toY - y) / 0.15);
  return Array.from({ length: count }, (_, index) => {
    const share = (index + 1) / count;
    return [x + (toX - x) * share, y + (toY - y) * share];
  });
}

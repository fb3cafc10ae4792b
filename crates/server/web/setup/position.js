/**
 * Any position, painted square by square on the preview.
 *
 * @typedef {import("../board/scene.js").Shape} Shape
 */
import { inkName } from "../board/describe.js";
import { contains, samePoint } from "../board/scene.js";
import { seatMark } from "../board/shapes.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/messages.js";

/** The brush that blocks a square; the others are seats. */
export const BLOCK = 0;

/**
 * @param {import("../lib/catalogue.js").PositionOption} option
 * @param {import("./editor.js").Editor} editor
 * @returns {import("./editor.js").Control}
 */
export function positionControl(option, { spec, board, changed }) {
  let brush = BLOCK;

  // The preview is drawn here, because a position on its way to being valid is refused by the host.
  /** @param {(painted: Shape[]) => Shape[]} edit */
  const repaint = (edit) => {
    if (!board.scene) return;
    const { shapes, width, height } = board.scene;
    const painted = edit(shapes.filter((shape) => brushOf(shape) !== undefined));
    board.show({ ...board.scene, shapes: [...shapes.filter((shape) => brushOf(shape) === undefined), ...painted] });
    for (const key of option.clears ?? []) spec.set(key);
    spec.set(option.key, writeRows(painted, width, height, option.blocked + option.marks));
    spec.set(option.seats, String(Math.max(2, ...painted.map((shape) => brushOf(shape) ?? 0))));
    changed();
  };

  board.hand = {
    tap(at) {
      if (!board.scene || !contains(board.scene, at)) return;
      repaint((painted) => {
        const old = painted.find((shape) => "at" in shape && samePoint(shape.at, at));
        const others = painted.filter((shape) => shape !== old);
        if (old && brushOf(old) === brush) return others;
        return [
          ...others,
          brush === BLOCK ? { kind: "shade", at, seat: null } : { kind: "piece", at, seat: brush, out: false },
        ];
      });
    },
  };

  const brushes = [...(option.blocked + option.marks)].map((_, index) => {
    const name = index === BLOCK ? t("setup.block") : inkName(index);
    const choose = () => {
      brush = index;
    };
    const input = h("input", {
      type: "radio",
      name: "brush",
      checked: index === brush,
      "aria-label": name,
      onchange: choose,
    });
    return h("label", { class: "brush", title: name }, input, index === BLOCK ? icon("shade") : seatMark(index));
  });
  return {
    element: h(
      "div",
      { class: "drawn-option" },
      h("h3", {}, t(option.label)),
      h("p", {}, t(option.help)),
      h(
        "div",
        { class: "row" },
        h("div", { class: "row", role: "radiogroup", "aria-label": t("setup.brush") }, brushes),
        button({ label: t("setup.clear"), icon: "close", run: () => repaint(() => []) }),
      ),
    ),
  };
}

/** @param {Shape} shape */
export function brushOf(shape) {
  if (shape.kind === "piece") return shape.seat;
  return shape.kind === "shade" ? BLOCK : undefined;
}

/**
 * @param {Shape[]} painted
 * @param {number} width
 * @param {number} height
 * @param {string} letters One for each brush.
 */
export function writeRows(painted, width, height, letters) {
  const rows = Array.from({ length: height }, () => Array(width).fill(" "));
  for (const shape of painted) {
    if ("at" in shape) rows[Math.floor(shape.at[1])][Math.floor(shape.at[0])] = letters[brushOf(shape) ?? BLOCK];
  }
  return rows.map((row) => row.join("").replace(/ +/g, (run) => String(run.length))).join("/");
}

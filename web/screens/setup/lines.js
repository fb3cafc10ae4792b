/**
 * Markings drawn by tapping their two ends on the preview.
 *
 * @import { Point } from "../../board/scene.js"
 * @import { Size } from "./refit.js"
 * @typedef {{ line: string, size?: Size }} Mark A line as it was drawn, and the size that the ground had then.
 */
import { placeName } from "../../board/describe.js";
import { groundOf, samePoint } from "../../board/scene.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { Drawing } from "./drawing.js";
import { refit } from "./refit.js";

/**
 * @param {import("../../host/types.js").SetupOption & { kind: "lines" }} option
 * @param {import("./options.js").Editor} editor
 * @returns {import("./options.js").Control}
 */
export function linesControl({ key, label, help }, editor) {
  const { spec, board, changed } = editor;
  /** @type {Point | undefined} Where the next line starts. */
  let start;
  /** @type {Size | undefined} Of the ground that the spec's own lines were drawn on. */
  let firstSize;
  /** @type {Drawing<Mark[]>} */
  const drawing = new Drawing(
    spec.all(key).map((line) => ({ line })),
    [],
    changed,
  );
  /** @param {Mark} mark */
  const placed = ({ line, size }) => refit(line, size ?? firstSize ?? editor.size(), editor.size()) ?? "";

  /** @param {Point} point */
  const written = ([x, y]) => {
    const { left, top, height } = groundOf(board.scene);
    return `${x - left}/${top + height - y}`;
  };

  /** @param {Point | undefined} point */
  const startAt = (point) => {
    start = point;
    const { scene } = board;
    const ends = point ? endsFrom(point, groundOf(scene)) : [];
    board.offer(scene ? ends.map((at) => ({ effect: "stroke", at, name: placeName(scene, at) })) : [], point, 1);
    board.sketch(point ? [{ gestures: [{ effect: "pick", at: point, name: "" }], look: "hint" }] : []);
  };

  /** @param {Point} point */
  const tap = (point) => {
    const from = start;
    if (!from || !board.targets.some(({ at }) => samePoint(at, point))) {
      return startAt(samePoint(point, from) || !inside(point, groundOf(board.scene)) ? undefined : point);
    }
    const names = [`${written(from)}-${written(point)}`, `${written(point)}-${written(from)}`];
    const { marks } = drawing;
    const others = marks.filter((mark) => !names.includes(placed(mark)));
    startAt(undefined);
    drawing.draw(others.length < marks.length ? others : [...marks, { line: names[0], size: editor.size() }]);
  };

  board.hand = { tap, back: () => startAt(undefined), clear: () => startAt(undefined) };
  return {
    element: h("div", { class: "drawn-option" }, h("h3", {}, t(label)), h("p", {}, t(help)), drawing.buttons),
    update() {
      firstSize ??= editor.size();
      startAt(undefined);
    },
    fit: () => spec.set(key, ...new Set(drawing.marks.map(placed).filter(Boolean))),
  };
}

/**
 * @param {Point} point
 * @param {ReturnType<typeof groundOf>} ground
 */
function inside([x, y], { left, top, width, height }) {
  return x >= left && y >= top && x <= left + width && y <= top + height;
}

/**
 * Every point of the ground that lies straight or at 45° from another.
 *
 * @param {Point} from
 * @param {ReturnType<typeof groundOf>} ground
 */
function endsFrom(from, ground) {
  /** @type {Point[]} */
  const ends = [];
  for (let x = ground.left; x <= ground.left + ground.width; x++) {
    for (let y = ground.top; y <= ground.top + ground.height; y++) {
      const [across, down] = [Math.abs(x - from[0]), Math.abs(y - from[1])];
      if (across + down > 0 && (across === 0 || down === 0 || across === down)) ends.push([x, y]);
    }
  }
  return ends;
}

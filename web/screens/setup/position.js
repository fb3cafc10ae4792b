/**
 * Any position, painted square by square on the preview.
 *
 * @import { Point, Scene, Shape } from "../../board/scene.js"
 * @typedef {{ x: number, y: number, brush: number }} Square From the bottom left, so that it keeps its name at any size.
 */
import { inkName } from "../../board/describe.js";
import { contains } from "../../board/scene.js";
import { seatMark } from "../../board/shapes.js";
import { host } from "../../host/index.js";
import { h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { t } from "../../lib/messages.js";
import { Drawing } from "./drawing.js";

/** The brush that blocks a square; the others are seats. */
export const BLOCK = 0;
const FEWEST_SEATS = 2;

/**
 * @param {import("../../host/types.js").SetupOption & { kind: "position" }} option
 * @param {import("./options.js").Editor} editor
 * @returns {import("./options.js").Control}
 */
export function positionControl(option, editor) {
  const { spec, board, changed } = editor;
  const letters = option.blocked + option.marks;
  let brush = BLOCK;
  /** @type {Drawing<Square[] | null>} Null while the board is the usual one for its size and players. */
  const drawing = new Drawing(readRows(spec.all(option.key)[0], letters), [], changed);
  const seats = () => Number(spec.all(option.seats)[0] ?? FEWEST_SEATS);

  /** @returns {Shape[]} What there is room for. */
  const shapes = () => {
    const [width, height] = editor.size();
    const shown = (drawing.marks ?? []).filter(({ x, y, brush }) => x < width && y < height && brush <= seats());
    return shown.map(({ x, y, brush }) => shapeOf([x + 0.5, height - y - 0.5], brush));
  };

  /** The preview is drawn here, because a position on its way to being valid is refused by the host. */
  const preview = async () => {
    const [width, height] = editor.size();
    let { scene } = board;
    if (scene?.width !== width || scene.height !== height) {
      const rows = writeRows([shapeOf([0, 0], 1), shapeOf([width - 1, height - 1], 2)], width, height, letters);
      ({ scene } = await host.position(`${spec.name}:${option.key}=${rows}`, [], { steps: false }));
    }
    if (!drawing.marks || `${editor.size()}` !== `${[width, height]}`) return;
    board.show({ ...scene, shapes: [...scene.shapes.filter((shape) => brushOf(shape) === undefined), ...shapes()] });
  };

  board.hand = {
    tap(at) {
      const { scene } = board;
      if (!scene || !contains(scene, at)) return;
      const { x, y } = squareAt(at, scene);
      const squares = drawing.marks ?? squaresOf(scene);
      const old = squares.find((square) => square.x === x && square.y === y);
      const others = squares.filter((square) => square !== old);
      const rubsOut = old?.brush === brush && brush <= seats();
      if (brush > seats()) spec.set(option.seats, `${brush}`);
      drawing.draw(rubsOut ? others : [...others, { x, y, brush }]);
    },
  };

  const brushes = [...letters].map((_, index) => {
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
        drawing.buttons,
      ),
    ),
    fit() {
      const rows = drawing.marks ? [writeRows(shapes(), ...editor.size(), letters)] : [];
      for (const key of option.clears ?? []) spec.set(key, ...(drawing.marks ? [] : [editor.size().join("x")]));
      spec.set(option.key, ...rows);
      // Where the host cannot be reached, the owner's own check says so.
      if (drawing.marks) preview().catch(() => {});
    },
  };
}

/**
 * @param {Point} at
 * @param {number} brush
 * @returns {Shape}
 */
function shapeOf(at, brush) {
  return brush === BLOCK ? { kind: "shade", at, seat: null } : { kind: "piece", at, seat: brush, out: false };
}

/**
 * @param {Point} at
 * @param {Scene} scene
 */
function squareAt([x, y], { height }) {
  return { x: Math.floor(x), y: height - 1 - Math.floor(y) };
}

/**
 * @param {Scene} scene
 * @returns {Square[]}
 */
function squaresOf(scene) {
  return scene.shapes.flatMap((shape) => {
    const brush = brushOf(shape);
    return brush !== undefined && "at" in shape ? [{ ...squareAt(shape.at, scene), brush }] : [];
  });
}

/**
 * @param {string | undefined} rows
 * @param {string} letters One for each brush.
 * @returns {Square[] | null}
 */
function readRows(rows, letters) {
  /** @type {(row: string, y: number) => Square[]} */
  const read = (row, y) =>
    [...row].flatMap((letter, x) => (letters.includes(letter) ? [{ x, y, brush: letters.indexOf(letter) }] : []));
  return rows === undefined ? null : spelledOut(rows).reverse().flatMap(read);
}

/**
 * Each row with a space for every empty square.
 *
 * @param {string} rows
 */
export function spelledOut(rows) {
  return rows.replace(/\d{1,2}/g, (run) => " ".repeat(Number(run))).split("/");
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

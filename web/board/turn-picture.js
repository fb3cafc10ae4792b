/**
 * One turn as a picture the size of a word. Colours and widths are in style/board.css.
 *
 * @import { Gesture, Point, Scene } from "./scene.js"
 * @typedef {{ seat: number | null, gestures: Gesture[] }} DrawnTurn
 * @typedef {Pick<Scene, "width" | "height" | "lattice"> & { has_ball: boolean }} Paper
 */
import { svg } from "../lib/dom.js";
import { describeTurn } from "./describe.js";
import { arrowhead } from "./pen.js";

/** With more squares across it, a picture's ruling would hide its turn. */
const MOST_RULED = 7;
/** The fewest squares across a picture without a ball. */
const LEAST_AROUND = 3;

/**
 * A turn is shown close up. A ball's starts where the ball is; any other has the board's edge, to tell where it is.
 *
 * @param {DrawnTurn} turn It must draw something.
 * @param {Paper} paper
 */
export function drawTurn({ seat, gestures }, paper) {
  const points = gestures.map(({ at }) => at);
  const { left, top, side } = paper.has_ball
    ? frame(points, (span) => Math.max(span, 1.5) * 1.25)
    : onBoard(points, paper);
  const unit = side / 10;
  /** @type {(d: string, look: string) => SVGElement} */
  const path = (d, look) => svg("path", { d, class: look });
  const parts = gestures.map(({ effect, at }, index) => {
    const from = gestures[index - 1]?.at ?? at;
    if (effect === "pick") return path(`M${at}h0`, "start");
    if (effect === "place") return path(`M${at}h0`, "landing");
    if (effect === "shade") return [path(`M${from}L${at}`, "shot"), path(`M${at}h0`, "blocked")];
    const goesOn = gestures[index + 1]?.effect === "stroke";
    return path(`M${from}L${at}${goesOn ? "" : arrowhead(from, at, 2.2 * unit)}`, "way");
  });
  return svg(
    "svg",
    {
      class: `seat-${seat}`,
      viewBox: `${left} ${top} ${side} ${side}`,
      role: "img",
      "aria-label": describeTurn(gestures),
    },
    side <= MOST_RULED && path(ruling(left, top, side), "paper"),
    !paper.has_ball && path(`M0 0H${paper.width}V${paper.height}H0Z`, "edge"),
    parts.flat(),
  );
}

/**
 * A square around some points.
 *
 * @param {Point[]} points
 * @param {(span: number) => number} sideFor From how far they reach.
 */
function frame(points, sideFor) {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const side = sideFor(Math.max(right - left, bottom - top));
  return { left: (left + right - side) / 2, top: (top + bottom - side) / 2, side };
}

/**
 * The same, pushed inwards until it has only a sliver beyond the board's edge.
 *
 * @param {Point[]} points
 * @param {Paper} paper
 */
function onBoard(points, { width, height }) {
  const { left, top, side } = frame(points, (span) => Math.max(span + 1, LEAST_AROUND) * 1.2);
  const sliver = side / 14;
  /** @type {(start: number, length: number) => number} */
  const inside = (start, length) =>
    side > length + 2 * sliver ? (length - side) / 2 : Math.max(-sliver, Math.min(start, length + sliver - side));
  return { left: inside(left, width), top: inside(top, height), side };
}

/** @type {(left: number, top: number, side: number) => string} */
function ruling(left, top, side) {
  const lines = Array.from({ length: Math.ceil(side) }, (_, index) => index);
  return lines.map((at) => `M${Math.ceil(left) + at} ${top}v${side}M${left} ${Math.ceil(top) + at}h${side}`).join("");
}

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

/**
 * A ball's way is shown close up, since it starts where the ball is. Any other turn is shown on the whole board.
 *
 * @param {DrawnTurn} turn It must draw something.
 * @param {Paper} paper
 */
export function drawTurn({ seat, gestures }, paper) {
  const { left, top, side } = paper.has_ball
    ? frame(
        gestures.map(({ at }) => at),
        1.25,
      )
    : frame(corners(paper), 1.06);
  const unit = side / 10;
  /** @type {(d: string, look: string) => SVGElement} */
  const path = (d, look) => svg("path", { d, class: look });
  const parts = gestures.map(({ effect, at }, index) => {
    const from = gestures[index - 1]?.at ?? at;
    if (effect === "pick") return path(`M${at}h0`, "start");
    if (effect === "place") return path(`M${at}h0`, "landing");
    if (effect === "shade") return [path(`M${from}L${at}`, "shot"), path(`M${at}h0`, "blocked")];
    const goesOn = gestures[index + 1]?.effect === "stroke";
    return path(`M${from}L${at}${goesOn ? "" : arrowhead(from, at, (paper.has_ball ? 2.2 : 1.4) * unit)}`, "way");
  });
  const attributes = {
    class: `seat-${seat}${paper.has_ball ? "" : " whole"}`,
    viewBox: `${left} ${top} ${side} ${side}`,
  };
  return svg(
    "svg",
    { ...attributes, role: "img", "aria-label": describeTurn(gestures) },
    path(paper.has_ball ? ruling(left, top, side) : `M0 0H${paper.width}V${paper.height}H0Z`, "paper"),
    parts.flat(),
  );
}

/** @type {(paper: Paper) => Point[]} */
const corners = ({ width, height }) => [
  [0, 0],
  [width, height],
];

/**
 * The square around some points.
 *
 * @param {Point[]} points
 * @param {number} air How many times wider than they are.
 */
function frame(points, air) {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const side = Math.max(right - left, bottom - top, 1.5) * air;
  return { left: (left + right - side) / 2, top: (top + bottom - side) / 2, side };
}

/** @type {(left: number, top: number, side: number) => string} */
function ruling(left, top, side) {
  const lines = Array.from({ length: Math.ceil(side) }, (_, index) => index);
  return lines.map((at) => `M${Math.ceil(left) + at} ${top}v${side}M${left} ${Math.ceil(top) + at}h${side}`).join("");
}

/**
 * Turns a scene's shapes into SVG, in units of one square. Colours and widths are in style/board.css.
 *
 * @import { Gesture, Point, Scene, Shape } from "./scene.js"
 */
import { svg } from "../lib/dom.js";
import { arrowhead, line, MARKS, scribble, shortened } from "./pen.js";
import { samePoint } from "./scene.js";

/**
 * A shape's element, with its origin on the shape's first point.
 *
 * @param {Shape} shape
 * @param {Scene["lattice"]} lattice
 */
export function drawShape(shape, lattice) {
  const seat = "seat" in shape && shape.seat ? ` seat-${shape.seat}` : "";
  const spent = ("out" in shape && shape.out) || ("walled_off" in shape && shape.walled_off) ? " spent" : "";
  const origin = "at" in shape ? shape.at : shape.from;
  return svg("g", { class: shape.kind + seat + spent, transform: `translate(${origin})` }, parts(shape, lattice));
}

/**
 * @param {Shape} shape
 * @param {Scene["lattice"]} lattice
 */
function parts(shape, lattice) {
  switch (shape.kind) {
    case "ground":
      return [
        svg("rect", { width: shape.size[0], height: shape.size[1] }),
        lattice === "squares" && path(chequers(shape.size), "chequers"),
        path(mesh(shape.size, 1), "ruling"),
      ];
    case "goal": {
      const [width, height] = shape.size;
      const transform = `translate(${width / 2} ${height / 2}) scale(.72)`;
      return [
        svg("rect", { width, height }),
        path(mesh(shape.size, 4), "net"),
        svg("path", { class: "mark", d: MARKS[shape.seat - 1], transform }),
        shape.walled_off && path(`M0 0L${width} ${height}M0 ${height}L${width} 0`, "struck"),
      ];
    }
    case "border":
    case "marking":
      return [path(line(shape.from, shape.to, 0.018))];
    case "stroke":
      return [path(line(shape.from, shape.to, 0.04))];
    case "spot":
      return [svg("circle", { r: 0.09 })];
    case "shade":
      return [square(0.9), path(scribble(shape.at, (shape.seat ?? 1) % 2 === 0))];
    case "piece":
      return [path(MARKS[shape.seat - 1], "mark")];
    case "ball":
      return [svg("circle", { r: 0.23 }), path(BALL_PATCH, "patch"), path(BALL_SEAMS, "seams")];
    case "label":
      // Browsers enlarge tiny fonts, so the text is written large and scaled down.
      return [svg("text", { transform: "scale(.02)" }, shape.text)];
    case "territory":
      return [square(1), svg("path", { class: "mark", d: MARKS[shape.seat - 1], transform: "scale(.3)" })];
    case "reach":
      return [svg("circle", { r: 0.2 })];
    case "threat":
      return [path("M0-.3.3 0 0 .3-.3 0Z")];
  }
}

const BALL_PATCH = "M0-.1.095-.031.059.081-.059.081-.095-.031Z";
const BALL_SEAMS = "M0-.1V-.23M.095-.031.219-.071M.059.081.135.186M-.059.081-.135.186M-.095-.031-.219-.071";

/**
 * The paper's ruling, far enough around a scene to fill any frame.
 *
 * @param {Scene} scene
 */
export function drawRuling({ width, height }) {
  const around = 2 * Math.max(width, height, 12);
  const columns = range(width + 2 * around).map((x) => `M${x - around} ${-around}V${height + around}`);
  const rows = range(height + 2 * around).map((y) => `M${-around} ${y - around}H${width + around}`);
  return path(columns.join("") + rows.join(""), "ruling");
}

/**
 * A highlighter's trace of a turn.
 *
 * @param {Gesture[]} gestures
 * @param {Scene["lattice"]} lattice
 */
export function drawHighlight(gestures, lattice) {
  if (gestures.length === 0) return [];
  if (lattice === "points") {
    const lines = gestures.map(({ effect, at }, index) => (index === 0 || effect === "pick" ? `M${at}L${at}` : at));
    return [path(lines.join(" "), "highlight")];
  }
  return [
    path(gestures.map(({ at: [x, y] }) => `M${x - 0.47} ${y - 0.47}h.94v.94h-.94Z`).join(""), "highlight-squares"),
  ];
}

/**
 * A turn in pencil: lines for moves, dotted arrows for shots, and a ring where it ends.
 *
 * @param {Gesture[]} gestures
 * @param {string} look Its classes.
 */
export function drawSketch(gestures, look) {
  const strokes = gestures.flatMap(({ effect, at }, index) => {
    const from = gestures[index - 1]?.at;
    if (!from || effect === "pick" || effect === "place") return [];
    const [start, end] = shortened(from, at, effect === "stroke" ? 0.1 : 0.3);
    return [path(`M${start}L${end}`, effect === "shade" ? "shot" : "way"), path(arrowhead(start, end))];
  });
  const [cx, cy] = gestures.at(-1)?.at ?? [];
  return svg("g", { class: `sketch ${look}` }, strokes, cx !== undefined && svg("circle", { cx, cy, r: 0.22 }));
}

/** @param {import("./marks.js").Mark} mark */
export function drawMark({ colour, from, to = from }) {
  const look = `felt felt-${colour}`;
  if (samePoint(from, to)) return svg("circle", { class: look, cx: from[0], cy: from[1], r: 0.42 });
  const [start, end] = shortened(from, to, 0.12);
  return path(`M${start}L${end}${arrowhead(start, end, 0.34)}`, look);
}

/**
 * The sign that a step can be made to a place.
 *
 * @param {Gesture} step
 */
export function drawTarget({ effect, at, name }) {
  const sign =
    effect === "pick"
      ? path("M-.44-.24v-.2h.2M.24-.44h.2v.2M.44.24v.2h-.2M-.24.44h-.2v-.2")
      : effect === "shade"
        ? path("M-.13 0h.26M0-.13v.26")
        : svg("circle", { r: 0.12 });
  return svg("g", { class: `target target-${effect}`, transform: `translate(${at})`, "data-name": name }, sign);
}

/**
 * The rectangle that a scene's drawing needs, with its labels and a little air.
 *
 * @param {Pick<Scene, "width" | "height" | "shapes">} scene
 */
export function boundsOf({ width, height, shapes }) {
  const labels = shapes.flatMap((shape) => (shape.kind === "label" ? [shape.at] : []));
  const [xs, ys] = [labels.map(([x]) => x), labels.map(([, y]) => y)];
  const [left, top] = [Math.min(0, ...xs) - 0.35, Math.min(0, ...ys) - 0.35];
  return { left, top, width: Math.max(width, ...xs) + 0.35 - left, height: Math.max(height, ...ys) + 0.35 - top };
}

/**
 * A seat's mark, to stand beside a name.
 *
 * @param {number} seat
 */
export function seatMark(seat) {
  const attributes = { class: `seat-mark seat-${seat}`, viewBox: "-.42 -.42 .84 .84", "aria-hidden": "true" };
  return svg("svg", attributes, path(MARKS[seat - 1], "mark"));
}

/**
 * @param {string} d
 * @param {string} [className]
 */
function path(d, className) {
  return svg("path", { d, class: className });
}

/** @param {number} side */
function square(side) {
  return svg("rect", { x: -side / 2, y: -side / 2, width: side, height: side });
}

/** @param {number} length */
function range(length) {
  return Array.from({ length }, (_, index) => index);
}

/** @param {Point} size */
function chequers([width, height]) {
  const dark = range(width * height).filter((index) => ((index % width) + height - Math.floor(index / width)) % 2);
  return dark.map((index) => `M${index % width} ${Math.floor(index / width)}h1v1h-1Z`).join("");
}

/**
 * @param {Point} size
 * @param {number} fineness Lines to a square.
 */
function mesh([width, height], fineness) {
  const columns = range(width * fineness).map((x) => `M${x / fineness} 0v${height}`);
  const rows = range(height * fineness).map((y) => `M0 ${y / fineness}h${width}`);
  return [...columns, ...rows].join("");
}

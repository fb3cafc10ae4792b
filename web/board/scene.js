/**
 * Positions as the board is told them (`Scene` in the core crate), and what steps do to them.
 *
 * @typedef {[x: number, y: number]} Point In squares from the top left.
 *
 * @typedef {{ kind: "ground", at: Point, size: Point }
 *   | { kind: "goal", at: Point, size: Point, seat: number, walled_off: boolean }
 *   | { kind: "border" | "marking", from: Point, to: Point }
 *   | { kind: "stroke", from: Point, to: Point, seat: number, ply?: number }
 *   | { kind: "spot" | "ball", at: Point }
 *   | { kind: "shade", at: Point, seat: number | null, ply?: number | null }
 *   | { kind: "piece", at: Point, seat: number, out: boolean }
 *   | { kind: "label", at: Point, text: string }
 *   | { kind: "territory" | "reach" | "threat", at: Point, seat: number }} Shape
 *
 * @typedef {"pick" | "stroke" | "move" | "move-and-shade" | "shade" | "place"} Effect
 * @typedef {{ effect: Effect, at: Point, name: string }} Gesture
 *
 * @typedef {object} Scene
 * @property {number} width
 * @property {number} height
 * @property {"points" | "squares"} lattice
 * @property {Shape[]} shapes
 * @property {Gesture[]} last_turn
 * @property {number | null} last_seat
 * @property {{ key: string, seat: number | null }[]} notices
 */

/** How far a goal's mark reaches from its middle, in squares. */
const GOAL_MARK = 0.32;

/**
 * @param {Point | undefined} a
 * @param {Point | undefined} b
 */
export function samePoint(a, b) {
  return a !== undefined && b !== undefined && a[0] === b[0] && a[1] === b[1];
}

/**
 * @param {Point} a
 * @param {Point} b
 */
export function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/**
 * The nearest place where something can stand, which may lie outside the scene.
 *
 * @param {Scene} scene
 * @param {Point} point
 * @returns {Point}
 */
export function snap(scene, [x, y]) {
  const offset = scene.lattice === "squares" ? 0.5 : 0;
  return [Math.round(x - offset) + offset, Math.round(y - offset) + offset];
}

/**
 * The place that a tap means. A goal's mark is drawn between its mouth and its back, and stands for the way in.
 *
 * @param {Scene} scene
 * @param {Point} point
 * @param {Point[]} targets Where the next step can go.
 * @returns {Point}
 */
export function aim(scene, point, targets) {
  const nearest = snap(scene, point);
  for (const goal of scene.shapes) {
    if (goal.kind !== "goal" || targets.length === 0) continue;
    const [[left, top], [width, depth]] = [goal.at, goal.size];
    const mark = /** @type {Point} */ ([left + width / 2, top + depth / 2]);
    if (distance(mark, point) > Math.max(GOAL_MARK, distance(nearest, point))) continue;
    const back = mark[1] < scene.height / 2 ? top : top + depth;
    const ways = targets.filter(([x, y]) => y === back && x >= left && x <= left + width);
    return ways.sort((one, other) => distance(one, point) - distance(other, point))[0] ?? [mark[0], back];
  }
  return nearest;
}

/**
 * @param {Scene} scene
 * @param {Point} point
 */
export function contains(scene, [x, y]) {
  return x >= 0 && y >= 0 && x <= scene.width && y <= scene.height;
}

/**
 * The rectangle that play takes place on.
 *
 * @param {Scene | null} scene
 */
export function groundOf(scene) {
  const ground = scene?.shapes.find((shape) => shape.kind === "ground");
  const [[left, top], [width, height]] = [ground?.at ?? [0, 0], ground?.size ?? [0, 0]];
  return { left, top, width, height };
}

/** @param {Shape[]} shapes */
export function ballOf(shapes) {
  return shapes.flatMap((shape) => (shape.kind === "ball" ? [shape.at] : [])).at(0);
}

/**
 * The shapes once a seat has made some steps.
 *
 * @param {Shape[]} before
 * @param {Gesture[]} gestures
 * @param {number} seat
 */
export function withGestures(before, gestures, seat) {
  let shapes = [...before];
  for (const [index, { effect, at }] of gestures.entries()) {
    const from = gestures[index - 1]?.at ?? at;
    if (effect === "stroke") shapes.push({ kind: "stroke", from, to: at, seat });
    if (effect === "stroke" || effect === "move" || effect === "move-and-shade") shapes = carried(shapes, from, at);
    if (effect === "move-and-shade") shapes.push({ kind: "shade", at: from, seat });
    if (effect === "shade") shapes.push({ kind: "shade", at, seat });
    if (effect === "place") shapes.push({ kind: "piece", at, seat, out: false });
  }
  return shapes;
}

/**
 * The shapes as they were before the scene's latest turn.
 *
 * @param {Scene} scene
 */
export function beforeLastTurn({ shapes: after, last_turn: gestures }) {
  const made = withGestures([], gestures, 0);
  const shapes = after.filter((shape) => !made.some((other) => samePlace(shape, other)));
  const picked = gestures.find(({ effect }) => effect === "pick")?.at;
  const moved = gestures.find(({ effect }) => effect.startsWith("move"))?.at;
  // A ball is not always where its turn ended: after a goal it is back on the centre.
  const from = moved ?? ballOf(after);
  return picked && from ? carried(shapes, from, picked) : shapes;
}

/**
 * @param {Shape} a
 * @param {Shape} b
 */
function samePlace(a, b) {
  if (a.kind !== b.kind) return false;
  if ("at" in a || "at" in b) return "at" in a && "at" in b && samePoint(a.at, b.at);
  return (samePoint(a.from, b.from) && samePoint(a.to, b.to)) || (samePoint(a.from, b.to) && samePoint(a.to, b.from));
}

/**
 * @param {Shape[]} shapes
 * @param {Point} from
 * @param {Point} to
 * @returns {Shape[]}
 */
function carried(shapes, from, to) {
  return shapes.map((shape) =>
    (shape.kind === "piece" || shape.kind === "ball") && samePoint(shape.at, from) ? { ...shape, at: to } : shape,
  );
}

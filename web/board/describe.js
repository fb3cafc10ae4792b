/**
 * A scene in words, for screen readers.
 *
 * @import { Point, Scene, Shape } from "./scene.js"
 */
import { listed, t } from "../lib/messages.js";
import { COLOURS } from "./marks.js";
import { groundOf, samePoint } from "./scene.js";

/** Clockwise from straight up. */
const DIRECTIONS = ["up", "up-right", "right", "down-right", "down", "down-left", "left", "up-left"];

/**
 * A seat's name where nobody has given one: the colour of its ink.
 *
 * @param {number} seat
 */
export function inkName(seat) {
  return t(`ink.${seat}`);
}

/**
 * A place by the coordinates in the margin, or else by counting from the ground's bottom left corner.
 *
 * @param {Scene} scene
 * @param {Point} point
 */
export function placeName(scene, [x, y]) {
  const labels = scene.shapes.filter((shape) => shape.kind === "label");
  const column = labels.find(({ at }) => at[0] === x)?.text;
  const row = labels.find(({ at }) => at[1] === y)?.text;
  if (column && row) return /\d$/.test(column) ? `${column}, ${row}` : column + row;
  const { left, top, height } = groundOf(scene);
  return `${Math.ceil(x - left)}/${Math.ceil(top + height - y)}`;
}

/**
 * The way from one point to another, as seen on the screen.
 *
 * @param {Point} from
 * @param {Point} to
 * @param {boolean} flipped
 */
export function directionName(from, to, flipped) {
  const eighths = Math.round(Math.atan2(to[0] - from[0], from[1] - to[1]) / (Math.PI / 4));
  return t(`direction.${DIRECTIONS[(eighths + (flipped ? 12 : 8)) % 8]}`);
}

/**
 * What stands on a place and which lines leave it.
 *
 * @param {Shape[]} shapes
 * @param {Point} point
 * @param {boolean} flipped
 */
export function describePlace(shapes, point, flipped) {
  const things = shapes.flatMap((shape) =>
    "at" in shape && samePoint(shape.at, point) ? (thingName(shape) ?? []) : [],
  );
  const lines = shapes.flatMap((shape) => {
    if (!("from" in shape) || !passesThrough(shape.from, shape.to, point)) return [];
    return [shape.from, shape.to]
      .filter((end) => !samePoint(end, point))
      .map((end) => directionName(point, end, flipped));
  });
  if (lines.length > 0) things.push(t("board.lines", { directions: listed([...new Set(lines)]) }));
  return things.join(", ") || t("board.empty");
}

/**
 * Where everything stands.
 *
 * @param {Scene} scene
 * @param {boolean} flipped
 */
export function describeScene(scene, flipped) {
  /** @type {Map<string, string[]>} */
  const places = new Map();
  const goals = [];
  for (const shape of scene.shapes) {
    const name = thingName(shape);
    if (name && "at" in shape) places.set(name, [...(places.get(name) ?? []), placeName(scene, shape.at)]);
    if (shape.kind !== "goal") continue;
    const centre = /** @type {Point} */ ([shape.at[0] + shape.size[0] / 2, shape.at[1] + shape.size[1] / 2]);
    const direction = directionName([scene.width / 2, scene.height / 2], centre, flipped);
    goals.push(t("board.attacks", { name: inkName(shape.seat), direction }));
  }
  return [...[...places].map(([name, where]) => `${name}: ${where.join("; ")}.`), ...goals].join(" ");
}

/**
 * The scene's latest turn, step by step.
 *
 * @param {Scene} scene
 * @param {boolean} flipped
 */
export function describeLastTurn({ last_turn: gestures, last_seat: seat }, flipped) {
  const steps = gestures.map((gesture, index) => describeStep(gesture, gestures[index - 1]?.at, flipped));
  return seat && steps.length > 0 ? t("board.played", { name: inkName(seat), steps: steps.join("; ") }) : "";
}

/**
 * @param {import("./scene.js").Gesture} gesture
 * @param {Point | undefined} from
 * @param {boolean} flipped
 */
export function describeStep({ effect, at, name }, from, flipped) {
  return t(`step.${effect}`, { place: name, direction: from ? directionName(from, at, flipped) : "" });
}

/**
 * A turn by its places, so that the words hold however the board is turned.
 *
 * @param {import("./scene.js").Gesture[]} gestures
 */
export function describeTurn(gestures) {
  const words = gestures.map((gesture) =>
    gesture.effect === "stroke" ? t("turns.to", { place: gesture.name }) : describeStep(gesture, undefined, false),
  );
  return words.join(", ");
}

/**
 * @param {Scene} scene
 * @param {import("./marks.js").Mark} mark
 */
export function describeMark(scene, { colour, from, to = from }) {
  const name = t(`marks.${COLOURS[colour]}`);
  const values = { colour: name, from: placeName(scene, from), to: placeName(scene, to) };
  return t(samePoint(from, to) ? "marks.ring" : "marks.arrow", values);
}

/** @param {Shape} shape */
function thingName(shape) {
  if (shape.kind === "ball") return t("board.ball");
  if (shape.kind === "shade" || (shape.kind === "piece" && shape.out)) return t("board.blocked");
  return shape.kind === "piece" ? inkName(shape.seat) : undefined;
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {Point} point
 */
export function passesThrough(from, to, [x, y]) {
  const [ax, ay, bx, by] = [from[0] - x, from[1] - y, to[0] - x, to[1] - y];
  return ax * by === ay * bx && ax * bx + ay * by <= 0;
}

/**
 * Copies a drawing segment by segment. The host keeps their order if it can be played, and otherwise finds one.
 *
 * @import { Point, Scene, Shape } from "../../board/scene.js"
 */

import { directionName, passesThrough, placeName } from "../../board/describe.js";
import { contains, distance, groundOf, samePoint, snap } from "../../board/scene.js";
import { host } from "../../host/index.js";
import { button } from "../../lib/controls.js";
import { icon } from "../../lib/icons.js";
import { listed, t } from "../../lib/messages.js";
import { gameText } from "../../shell/catalogue.js";
import { along, brushRow } from "./medium.js";
import { askSides } from "./sides.js";

/** How near the pen must come to a point, in squares, to draw to it. */
const REACH = 0.36;
const MOST_NAMED = 4;

/**
 * @param {import("./medium.js").Sheet} sheet
 * @returns {import("./medium.js").Medium}
 */
export function tracing(sheet) {
  const { board } = sheet;
  let rubbing = false;
  let orderMatters = false;
  /** @type {Point | undefined} */
  let pen;
  /** @type {{ start: Point, at: Point, before: Point | undefined, moved: boolean, drew: boolean } | null} */
  let drag = null;

  /** @param {Point | undefined} place */
  const moveTo = (place) => {
    const { scene } = board;
    pen = place && scene && contains(scene, place) ? place : undefined;
    const ends = pen && scene ? endsFrom(pen, scene) : [];
    board.offer(
      ends.map((at) => ({ effect: "stroke", at, name: scene ? placeName(scene, at) : "" })),
      pen,
      1,
    );
  };

  /**
   * Draws or rubs out the segment to a neighbouring point. To any other, the pen is lifted.
   *
   * @param {Point} to
   */
  const go = (to) => {
    const [from, { marks }] = [pen, sheet.copy];
    const adjacent = board.targets.some(({ at }) => samePoint(at, to));
    moveTo(to);
    if (!from) return;
    const others = marks.filter((mark) => !joins(mark, from, to));
    const drawn = others.length < marks.length;
    if (rubbing ? !drawn : drawn || !adjacent) return;
    board.speak(directionName(from, to, false));
    sheet.change({ marks: rubbing ? others : withSegment(marks, from, to) });
  };

  board.hand = {
    tap: (place) => (samePoint(place, pen) ? moveTo(undefined) : go(place)),
    grab(place) {
      // On a board that is zoomed in, a drag from anywhere but the pen moves the paper.
      if (board.viewport.zoomed && !samePoint(place, pen)) return false;
      drag = { start: place, at: place, before: pen, moved: false, drew: false };
      return true;
    },
    drag(point) {
      if (!drag || !board.scene) return;
      if (!drag.moved) moveTo(drag.start);
      drag.moved = true;
      for (const passed of along(drag.at, point)) {
        const place = snap(board.scene, passed);
        if (distance(place, passed) > REACH || samePoint(place, pen)) continue;
        drag.drew = true;
        go(place);
      }
      drag.at = point;
    },
    release(place) {
      const ended = drag;
      drag = null;
      if (!ended || !place) return;
      if (ended.drew || !samePoint(place, ended.start)) {
        if (!samePoint(place, pen)) go(place);
        return;
      }
      // A finger that slipped a little meant to tap.
      moveTo(ended.before);
      board.hand?.tap(place);
    },
    clear: () => moveTo(undefined),
  };

  const brushes = brushRow(
    [
      { name: t("editor.pen"), sign: icon("pencil") },
      { name: t("editor.rubber"), sign: icon("back") },
    ],
    (index) => {
      rubbing = index === 1;
      moveTo(undefined);
    },
    true,
  );

  const ask = async () => {
    const changes = board.scene && (await askSides(sheet.copy, board.scene, orderMatters));
    if (!changes) return false;
    moveTo(undefined);
    sheet.change(changes);
    return true;
  };
  const sides = button({ label: gameText(sheet.copy.game, "editor.start"), run: ask });

  /** @returns {Promise<import("./medium.js").Verdict>} */
  async function read() {
    const { game, marks, asked, shuffled, guessed: inherited = 0 } = sheet.copy;
    const { left, top, height } = groundOf(board.scene);
    /** @type {(point: Point) => Point} */
    const onGround = ([x, y]) => [x - left, top + height - y];
    const segments = marks.flatMap((mark) => ("from" in mark ? [[onGround(mark.from), onGround(mark.to)]] : []));
    const { orders, certain, basis, fault } = await host.explainDrawing(game, segments);
    orderMatters = basis === "traced" && inherited === 0;
    if (fault) {
      const places = listed([...new Set(fault.points.map((point) => point.join("/")))].slice(0, MOST_NAMED));
      const points = fault.points.map(([x, y]) => /** @type {Point} */ ([x + left, top + height - y]));
      return { readings: [], text: gameText(game, `drawing.${fault.code}`, { places }), points };
    }
    const { scene, turns, status } = await host.position(game, orders[0].turns, { steps: false });
    const kept = basis === "only" || (basis === "traced" && !shuffled);
    const readings = kept
      ? [{ game, ...orders[0], guessed: basis === "only" ? 0 : Math.min(inherited, turns.length) }]
      : orders.map((order) => ({ game, ...order, guessed: order.turns.length }));
    const order = t(readings[0].guessed > 0 ? "editor.order-guessed" : "editor.order-kept");
    const found =
      kept || certain
        ? `${t("editor.explained", { count: turns.length })} ${order}`
        : gameText(game, "editor.uncertain");
    return {
      readings,
      text: turns.length > 0 ? found : t("editor.trace"),
      unsettled: !asked && (status.over || status.score?.some(Boolean)),
      implied: scene.shapes.filter(({ kind }) => kind === "ball"),
    };
  }

  const complete = async () => sheet.copy.asked || ask();
  return { controls: () => [brushes, sides], redrawn: () => moveTo(pen), read, complete };
}

/**
 * The marks with one more segment. One that was skipped, or rubbed out, goes where the line breaks off for want of it,
 * so that a correction does not spoil the order.
 *
 * @param {Shape[]} marks
 * @param {Point} from
 * @param {Point} to
 * @returns {Shape[]}
 */
function withSegment(marks, from, to) {
  const strokes = marks.flatMap((mark) => ("from" in mark ? [mark] : []));
  const gap = strokes.findIndex((stroke, index) => {
    const next = strokes.at(index + 1);
    return next && samePoint(stroke.to, from) && !samePoint(next.from, from);
  });
  const place = gap < 0 || samePoint(from, strokes.at(-1)?.to) ? marks.length : gap + 1;
  return [...marks.slice(0, place), { kind: "stroke", from, to, seat: 0 }, ...marks.slice(place)];
}

/**
 * The neighbours of a point that a segment can be traced to: on the ground or into a goal, and on no printed line.
 *
 * @param {Point} from
 * @param {Scene} scene
 */
function endsFrom(from, { shapes }) {
  const ways = [-1, 0, 1].flatMap((right) => [-1, 0, 1].map((down) => [right, down]));
  /** @type {Point[]} */
  const neighbours = ways.map(([right, down]) => [from[0] + right, from[1] + down]);
  return neighbours.filter((to) => {
    const inside = shapes.some(
      (shape) => "size" in shape && [from, to].every((end) => within(end, shape.at, shape.size)),
    );
    const printed = shapes.some(
      (shape) =>
        shape.kind !== "stroke" &&
        "from" in shape &&
        [from, to].every((end) => passesThrough(shape.from, shape.to, end)),
    );
    return inside && !printed && !samePoint(from, to);
  });
}

/**
 * @param {Point} point
 * @param {Point} corner
 * @param {Point} size
 */
function within(point, corner, size) {
  return point.every((value, axis) => value >= corner[axis] && value <= corner[axis] + size[axis]);
}

/**
 * @param {Shape} mark
 * @param {Point} a
 * @param {Point} b
 */
function joins(mark, a, b) {
  return "from" in mark && [a, b].every((end) => samePoint(end, mark.from) || samePoint(end, mark.to));
}

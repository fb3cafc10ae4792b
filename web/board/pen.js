/**
 * Path data that looks drawn by hand. The unsteadiness comes from the place, so a shape never changes between redraws.
 *
 * @import { Point } from "./scene.js"
 */

/**
 * A repeatable source of numbers from -1 to 1.
 *
 * @param {number[]} seeds
 */
function tremor(seeds) {
  let state = seeds.reduce((sum, seed) => Math.imul(sum ^ (seed * 2 + 101), 0x9e3779b1), 7);
  return () => {
    state = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + 0x6d2b79f5;
    return ((state >>> 8) % 2001) / 1000 - 1;
  };
}

/** @param {number[]} numbers */
function written(...numbers) {
  return numbers.map((number) => Number(number.toFixed(3))).join(" ");
}

/**
 * A line from the origin that is exact at its ends and bows a little between them.
 *
 * @param {Point} from
 * @param {Point} to
 * @param {number} bow
 */
export function line(from, to, bow) {
  const shake = tremor([...from, ...to]);
  const [x, y] = [to[0] - from[0], to[1] - from[1]];
  const control = (/** @type {number} */ part) => written(x * part + shake() * bow, y * part + shake() * bow);
  return `M0 0C${control(1 / 3)} ${control(2 / 3)} ${written(x, y)}`;
}

/**
 * A square around the origin, shaded to and fro without lifting the pen.
 *
 * @param {Point} at
 * @param {boolean} mirrored
 */
export function scribble(at, mirrored) {
  const shake = tremor(at);
  const [half, passes] = [0.39, 15];
  const corners = Array.from({ length: passes + 1 }, (_, pass) => {
    const along = ((pass + 0.5) / (passes + 1)) * 4 * half;
    const [a, b] = [Math.min(along, 2 * half) - half, Math.max(along - 2 * half, 0) - half];
    const [x, y] = pass % 2 ? [a, b] : [b, a];
    return written((mirrored ? -x : x) + shake() * 0.028, y + shake() * 0.028);
  });
  return `M${corners.join("L")}`;
}

/** Each seat's mark around the origin: a ring, a cross, a triangle and a square. */
export const MARKS = [
  "M.06-.3C-.14-.34-.31-.19-.31.01-.3.19-.17.31.01.31.19.3.31.17.31-.01.3-.17.18-.3-.04-.29",
  "M-.26-.27Q-.02-.04.27.27M.26-.28Q0-.03-.27.27",
  "M0-.3Q.15-.04.32.25 0 .27-.32.26-.17-.03.01-.31Z",
  "M-.26-.26Q0-.28.26-.27.28 0 .27.26 0 .28-.26.27-.28 0-.26-.26Z",
];

/**
 * The two barbs of an arrow that arrives at `to`.
 *
 * @param {Point} from
 * @param {Point} to
 * @param {number} [length] Of a barb.
 */
export function arrowhead(from, to, length = 0.26) {
  const angle = Math.atan2(from[1] - to[1], from[0] - to[0]);
  const barb = (/** @type {number} */ turn) =>
    written(to[0] + Math.cos(angle + turn) * length, to[1] + Math.sin(angle + turn) * length);
  return `M${barb(0.5)}L${written(...to)} ${barb(-0.5)}`;
}

/**
 * The part of a line that is left when both ends are cut short.
 *
 * @param {Point} from
 * @param {Point} to
 * @param {number} cut
 * @returns {[Point, Point]}
 */
export function shortened(from, to, cut) {
  const part = cut / Math.hypot(to[0] - from[0], to[1] - from[1]);
  const [x, y] = [(to[0] - from[0]) * part, (to[1] - from[1]) * part];
  return [
    [from[0] + x, from[1] + y],
    [to[0] - x, to[1] - y],
  ];
}

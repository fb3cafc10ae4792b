/**
 * Carries a marking to a ground of another size. It keeps its place about the centre line and its distance from
 * the nearer end, so that a box at an end stays there.
 *
 * @typedef {[width: number, height: number]} Size Both even.
 */

/**
 * @param {string} line `X/Y-X/Y`.
 * @param {Size} from
 * @param {Size} to
 * @returns {string | undefined} Nothing where there is no room for it.
 */
export function refit(line, from, to) {
  const [x1, y1, x2, y2] = line.split(/\D/).map(Number);
  const [right, up] = [0, 1].map((axis) => (to[axis] - from[axis]) / 2);
  const [width, height] = to;

  /** @param {number} x */
  const across = (x) => (x === 0 ? 0 : x === from[0] ? width : Math.min(Math.max(x + right, 1), width - 1));
  /** @param {number} distance From an end. */
  const inHalf = (distance) => (2 * distance === from[1] ? height / 2 : Math.min(distance, height / 2 - 1));
  /** @param {number} y */
  const along = (y) => (2 * y <= from[1] ? inHalf(y) : height - inHalf(from[1] - y));
  /** @param {number[]} ends */
  const slope = ([x1, y1, x2, y2]) =>
    `${[Math.sign(x2 - x1), Math.sign(y2 - y1), Math.abs(x2 - x1) === Math.abs(y2 - y1)]}`;

  const stretched = [across(x1), along(y1), across(x2), along(y2)];
  const centred = [x1 + right, y1 + up, x2 + right, y2 + up];
  const ends = [stretched, centred].find(
    (ends) => slope(ends) === slope([x1, y1, x2, y2]) && ends.every((at, index) => at >= 0 && at <= to[index % 2]),
  );
  return ends && `${ends[0]}/${ends[1]}-${ends[2]}/${ends[3]}`;
}

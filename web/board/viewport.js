/**
 * Which part of the paper shows: fits a drawing to its frame, zooms and pans.
 *
 * @import { Point } from "./scene.js"
 */

/** Sizes of one square, in pixels. */
const LARGEST = 84;
const COMFORTABLE = 30;
const TOO_SMALL = 20;

export class Viewport {
  #svg;
  #changed;
  #bounds = { left: 0, top: 0, width: 1, height: 1 };
  #frame = { width: 0, height: 0 };
  #zoom = 1;
  /** @type {Point} */
  #centre = [0, 0];
  /** @type {Point | undefined} Where to zoom in, once the frame's size is known. */
  #opening;

  /**
   * @param {SVGSVGElement} svg
   * @param {() => void} changed
   */
  constructor(svg, changed) {
    this.#svg = svg;
    this.#changed = changed;
  }

  /** Whether the whole drawing is too small to tap. */
  get crowded() {
    return this.#frame.width > 0 && this.#fitted < TOO_SMALL;
  }

  get zoomed() {
    return this.#zoom > 1;
  }

  get #fitted() {
    return Math.min(this.#frame.width / this.#bounds.width, this.#frame.height / this.#bounds.height, LARGEST);
  }

  get #scale() {
    return this.#fitted * this.#zoom;
  }

  /** @param {{ width: number, height: number }} frame In pixels. */
  resize({ width, height }) {
    this.#frame = { width, height };
    this.#apply();
  }

  /**
   * Shows a new drawing: whole, or around `focus` if it is too big for that.
   *
   * @param {{ left: number, top: number, width: number, height: number }} bounds
   * @param {Point} [focus]
   */
  open(bounds, focus) {
    this.#bounds = bounds;
    this.#zoom = 1;
    this.#opening = focus;
    this.#apply();
  }

  /**
   * @param {number} factor
   * @param {Point} [fixed] The point that stays where it is.
   */
  zoomBy(factor, fixed = this.#centre) {
    if (this.#fitted === 0) return;
    const zoom = Math.max(1, Math.min(this.#zoom * factor, LARGEST / this.#fitted));
    const kept = this.#zoom / zoom;
    this.#centre = [fixed[0] + (this.#centre[0] - fixed[0]) * kept, fixed[1] + (this.#centre[1] - fixed[1]) * kept];
    this.#zoom = zoom;
    this.#apply();
  }

  /**
   * @param {number} right In pixels.
   * @param {number} down
   */
  panBy(right, down) {
    this.#centre = [this.#centre[0] - right / this.#scale, this.#centre[1] - down / this.#scale];
    this.#apply();
  }

  /**
   * Pans just far enough to show a point and its neighbours.
   *
   * @param {Point} point
   */
  reveal(point) {
    if (!this.zoomed) return;
    for (const [axis, pixels] of [this.#frame.width, this.#frame.height].entries()) {
      const reach = Math.max(0, pixels / this.#scale / 2 - 1.7);
      this.#centre[axis] = clamp(this.#centre[axis], point[axis] - reach, point[axis] + reach);
    }
    this.#apply();
  }

  /**
   * @param {{ clientX: number, clientY: number }} pointer
   * @returns {Point}
   */
  locate({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.#svg.getScreenCTM()?.inverse());
    return [x, y];
  }

  #apply() {
    if (this.#frame.width === 0 || this.#frame.height === 0) return;
    if (this.#opening && this.crowded) {
      this.#zoom = COMFORTABLE / this.#fitted;
      this.#centre = this.#opening;
    }
    this.#opening = undefined;
    const [width, height] = [this.#frame.width / this.#scale, this.#frame.height / this.#scale];
    const { left, top, width: fullWidth, height: fullHeight } = this.#bounds;
    this.#centre = [within(this.#centre[0], width, left, fullWidth), within(this.#centre[1], height, top, fullHeight)];
    const [x, y] = this.#centre;
    this.#svg.setAttribute("viewBox", `${x - width / 2} ${y - height / 2} ${width} ${height}`);
    this.#changed();
  }
}

/**
 * Keeps a window's centre where it shows as much of the drawing as it can.
 *
 * @param {number} centre
 * @param {number} shown
 * @param {number} start
 * @param {number} length
 */
function within(centre, shown, start, length) {
  const slack = Math.max(0, length - shown) / 2;
  return clamp(centre, start + length / 2 - slack, start + length / 2 + slack);
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}

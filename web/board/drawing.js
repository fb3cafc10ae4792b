/**
 * The layers of a board's SVG. It redraws only the shapes that changed, and animates single steps.
 *
 * @import { Gesture, Point, Scene, Shape } from "./scene.js"
 */
import { svg } from "../lib/dom.js";
import { drawShape } from "./shapes.js";

const UNDER = new Set(["ground", "goal", "territory", "reach", "threat"]);
const OVER = new Set(["piece", "ball"]);

export class Drawing {
  element = svg("svg", { class: "drawing", "aria-hidden": "true" });
  // From the bottom up.
  ruling = this.#addLayer();
  #under = this.#addLayer();
  highlight = this.#addLayer();
  #ink = this.#addLayer();
  sketches = this.#addLayer();
  light = this.#addLayer();
  #over = this.#addLayer();
  marks = this.#addLayer();
  targets = this.#addLayer();
  cursor = this.#addLayer();
  /** @type {Map<string, SVGElement>} */
  #drawn = new Map();

  /**
   * @param {Shape[]} shapes
   * @param {Scene["lattice"]} lattice
   */
  draw(shapes, lattice) {
    const wanted = new Map(shapes.map((shape) => [keyOf(shape), shape]));
    for (const [key, element] of this.#drawn) {
      if (wanted.has(key)) continue;
      element.remove();
      this.#drawn.delete(key);
    }
    for (const [key, shape] of wanted) {
      if (this.#drawn.has(key)) continue;
      const element = drawShape(shape, lattice);
      this.#drawn.set(key, element);
      if (shape.kind === "ground") this.#under.prepend(element);
      else (UNDER.has(shape.kind) ? this.#under : OVER.has(shape.kind) ? this.#over : this.#ink).append(element);
    }
  }

  /**
   * Brings in what a step has just drawn.
   *
   * @param {Gesture} gesture
   * @param {Point} from
   * @param {number} duration In milliseconds.
   */
  animate({ effect, at }, from, duration) {
    const [start, end] = [`translate(${from[0]}px, ${from[1]}px)`, `translate(${at[0]}px, ${at[1]}px)`];
    /** @type {(element: SVGElement | undefined, ...transform: string[]) => void} */
    const run = (element, ...transform) => void element?.animate({ transform }, { duration, easing: "ease-out" });
    if (effect === "stroke") run(this.#find("stroke", from, at), `${start} scale(0)`, `${start} scale(1)`);
    if (effect === "stroke" || effect.startsWith("move")) run(this.#movable(at), start, end);
    if (effect === "shade") run(this.#find("shade", at), `${start} scale(.1)`, `${end} scale(1)`);
    if (effect === "place") run(this.#movable(at), `${end} scale(1.8)`, `${end} scale(1)`);
  }

  /**
   * Shows the piece from one place at another, while it is dragged.
   *
   * @param {Point} from
   * @param {Point} to
   */
  carry(from, to) {
    this.#movable(from)?.setAttribute("transform", `translate(${to})`);
  }

  #addLayer() {
    return this.element.appendChild(svg("g"));
  }

  /** @param {Point} at */
  #movable(at) {
    return this.#find("piece", at) ?? this.#find("ball", at);
  }

  /**
   * @param {Shape["kind"]} kind
   * @param {Point[]} points
   */
  #find(kind, ...points) {
    const start = `${kind} ${points.join(" ")} `;
    for (const [key, element] of this.#drawn) if (key.startsWith(start)) return element;
    return undefined;
  }
}

/**
 * Equal for shapes that look the same.
 *
 * @param {Shape & { seat?: unknown, size?: unknown, text?: unknown, out?: unknown, walled_off?: unknown }} shape
 */
function keyOf(shape) {
  const place = "at" in shape ? shape.at : `${shape.from} ${shape.to}`;
  return `${shape.kind} ${place} ${[shape.seat, shape.size, shape.text, shape.out, shape.walled_off]}`;
}

/**
 * Puts a scene, and all that is drawn over it, on the layers of a drawing, the way up that its board is turned.
 *
 * @import { Gesture, Point, Scene, Shape } from "./scene.js"
 * @typedef {{ gestures: Gesture[], look: string }} Sketch A turn in pencil. `look` is its class, such as `hint`.
 */
import { fill, svg } from "../lib/dom.js";
import { Drawing } from "./drawing.js";
import { boundsOf, drawHighlight, drawMark, drawRuling, drawSketch, drawTarget } from "./shapes.js";

export class Painter {
  #drawing = new Drawing();
  element = this.#drawing.element;
  /** @type {Shape[]} The scene's, with any turn in progress. */
  shapes = [];
  /** @type {Shape[]} */
  overlay = [];
  /** @type {Sketch[]} */
  sketches = [];
  /** @type {Gesture[]} */
  #highlighted = [];
  #board;

  /** @param {{ scene: Scene | null, flipped: boolean }} board */
  constructor(board) {
    this.#board = board;
  }

  /**
   * Rules the paper for a scene.
   *
   * @param {Scene} scene
   * @returns What the scene takes up of it.
   */
  rule(scene) {
    fill(this.#drawing.ruling, drawRuling(scene));
    return boundsOf({ ...scene, shapes: this.#turned(scene.shapes) });
  }

  draw(shapes = this.shapes, highlighted = this.#highlighted) {
    if (!this.#board.scene) return;
    const { lattice } = this.#board.scene;
    this.shapes = shapes;
    this.#highlighted = highlighted;
    this.#drawing.draw(this.#turned([...shapes, ...this.overlay]), lattice);
    fill(this.#drawing.highlight, drawHighlight(this.#turned(highlighted), lattice));
    // Marked squares alone do not say which way a piece went.
    const trace = lattice === "squares" && highlighted.length > 1 ? [{ gestures: highlighted, look: "trace" }] : [];
    const sketches = [...trace, ...this.sketches].map(({ gestures, look }) => drawSketch(this.#turned(gestures), look));
    fill(this.#drawing.sketches, sketches);
  }

  /**
   * @param {Gesture[]} targets
   * @param {number} [seat] Whose they are, if that has changed.
   */
  targets(targets, seat) {
    if (seat !== undefined) this.#drawing.targets.setAttribute("class", `seat-${seat}`);
    fill(this.#drawing.targets, this.#turned(targets).map(drawTarget));
  }

  /** @param {Gesture[]} gestures */
  light(gestures) {
    const [{ scene }, turned] = [this.#board, this.#turned(gestures)];
    const glow = scene ? drawHighlight(turned, scene.lattice) : [];
    fill(this.#drawing.light, glow, gestures.length > 0 && drawSketch(turned, "lit"));
  }

  /** @param {import("./marks.js").Mark[]} marks */
  marks(marks) {
    const drawn = marks.map(({ colour, from, to = from }) =>
      drawMark({ colour, from: this.turn(from), to: this.turn(to) }),
    );
    fill(this.#drawing.marks, drawn);
  }

  /**
   * @param {Point | undefined} place
   * @param {string} look
   */
  ring(place, look) {
    const ring = place && svg("circle", { class: look, r: 0.42, transform: `translate(${this.turn(place)})` });
    fill(this.#drawing.cursor, ring);
  }

  /**
   * @param {Point} from
   * @param {Point} to
   */
  carry(from, to) {
    this.#drawing.carry(this.turn(from), this.turn(to));
  }

  /**
   * @param {Gesture[]} gestures
   * @param {number} duration
   */
  animateLast(gestures, duration) {
    const [last, previous = last] = this.#turned(gestures.slice(-2)).reverse();
    this.#drawing.animate(last, previous.at, duration);
  }

  /**
   * From the scene to the screen, or back.
   *
   * @param {Point} point
   * @returns {Point}
   */
  turn(point) {
    const { scene, flipped } = this.#board;
    return flipped && scene ? [scene.width - point[0], scene.height - point[1]] : point;
  }

  /**
   * @template {Shape | Gesture} Item
   * @param {Item[]} items
   * @returns {Item[]}
   */
  #turned(items) {
    if (!this.#board.flipped) return items;
    return items.map((item) => {
      if ("from" in item) return { ...item, from: this.turn(item.from), to: this.turn(item.to) };
      const [width, height] = "size" in item ? item.size : [0, 0];
      return { ...item, at: this.turn([item.at[0] + width, item.at[1] + height]) };
    });
  }
}

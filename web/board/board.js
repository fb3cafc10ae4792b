/**
 * A live board: draws any game's scene, and reports taps, drags and keys to a {@link Hand}.
 *
 * @import { Gesture, Point, Scene, Shape } from "./scene.js"
 *
 * @typedef {object} Hand What a board's input goes to. All points are the scene's own, however the board is turned.
 * @property {(place: Point) => void} tap
 * @property {(place: Point, press?: PointerEvent) => boolean} [grab] Whether a press here starts a drag, which ends in
 *   `release`, not `tap`.
 * @property {(point: Point) => void} [drag]
 * @property {(place: Point | null) => void} [release] `null` if the drag was broken off.
 * @property {() => void} [back]
 * @property {() => void} [clear]
 */
import { button } from "../lib/controls.js";
import { h, pause } from "../lib/dom.js";
import { t } from "../lib/messages.js";
import { describeLastTurn, describePlace, placeName } from "./describe.js";
import { listenToKeys } from "./keyboard.js";
import { readMark } from "./marks.js";
import { Narrator } from "./narrator.js";
import { Painter } from "./painter.js";
import { listenToPointers } from "./pointer.js";
import { aim, ballOf, beforeLastTurn, samePoint, withGestures } from "./scene.js";
import { Viewport } from "./viewport.js";

export const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class Board {
  /** @type {Hand | null} */
  hand = null;
  /** @type {Hand & { on: boolean } | null} Takes the right mouse button, and while it is `on` all other input too. */
  marker = null;
  /** @type {string[]} The rings and arrows that are drawn. */
  marks = [];
  /** @type {Scene | null} */
  scene = null;
  /** @type {Gesture[]} The steps on offer. */
  targets = [];
  /** @type {Point | undefined} Where the turn in progress has got to. */
  head;
  /** @type {Point | undefined} The keyboard's place. */
  cursor;
  flipped = false;

  #painter = new Painter(this);
  #narrator = new Narrator();
  /** Counts the scenes shown, so that an animation can tell it has been overtaken. */
  #showing = 0;

  #zoomButtons = h(
    "div",
    { class: "zoom", hidden: true },
    button({ label: t("board.zoom-in"), icon: "plus", iconOnly: true, run: () => this.zoomBy(1.5) }),
    button({ label: t("board.zoom-out"), icon: "minus", iconOnly: true, run: () => this.zoomBy(1 / 1.5) }),
    button({ label: t("board.zoom-fit"), icon: "fit", iconOnly: true, run: () => this.zoomBy(0) }),
  );
  surface = h("div", { class: "surface", role: "application", tabindex: 0, "aria-label": t("board.label") });
  element = h("div", { class: "board" }, this.surface, this.#zoomButtons, this.#narrator.elements);
  viewport = new Viewport(this.#painter.element, () => {
    this.#zoomButtons.hidden = !this.viewport.crowded && !this.viewport.zoomed;
    if (this.viewport.crowded === this.element.classList.contains("crowded")) return;
    // The strip for those buttons changes the frame; fitting again at once saves a jump on the next paint.
    this.element.classList.toggle("crowded");
    this.viewport.resize(this.surface.getBoundingClientRect());
  });

  /** Whether even a big board opens in full, and not around its ball. */
  whole;

  /** @param {{ whole?: boolean }} [options] */
  constructor({ whole = false } = {}) {
    this.whole = whole;
    this.surface.append(this.#painter.element);
    new ResizeObserver(([{ contentRect }]) => this.viewport.resize(contentRect)).observe(this.surface);
    listenToPointers(this);
    listenToKeys(this);
  }

  /**
   * Draws a scene at once. Sketches, marks and targets are wiped; the overlay stays.
   *
   * @param {Scene} scene
   */
  show(scene) {
    const resized = scene.width !== this.scene?.width || scene.height !== this.scene.height;
    this.#showing += 1;
    this.scene = scene;
    if (resized) this.#open(scene);
    this.#narrator.summarise(scene, this.flipped);
    this.#painter.sketches = [];
    this.light([]);
    this.marker?.clear?.();
    this.setMarks([]);
    this.offer([], undefined, 0);
    this.#painter.draw(scene.shapes, scene.last_turn);
  }

  /**
   * Draws a scene by replaying its latest turn, and reads that turn out.
   *
   * @param {Scene} scene
   */
  async animate(scene) {
    this.show(scene);
    const [showing, gestures, before] = [this.#showing, scene.last_turn, beforeLastTurn(scene)];
    this.speak(describeLastTurn(scene, this.flipped));
    for (const [index, gesture] of gestures.entries()) {
      if (calm.matches || document.hidden || gesture.effect === "pick") continue;
      const duration = gesture.effect === "stroke" ? Math.min(190, 2200 / gestures.length) : 300;
      const made = gestures.slice(0, index + 1);
      this.#painter.draw(withGestures(before, made, scene.last_seat ?? 1), made);
      this.#painter.animateLast(made, duration);
      this.reveal(gesture.at);
      await pause(duration + 20);
      if (showing !== this.#showing) return;
    }
    this.#painter.draw(scene.shapes, gestures);
    this.reveal(ballOf(scene.shapes) ?? gestures.at(-1)?.at);
  }

  /**
   * Draws a turn in progress over the scene.
   *
   * @param {Gesture[]} gestures
   * @param {number} seat
   * @param {boolean} [animated] Whether its last step is new.
   */
  draft(gestures, seat, animated = false) {
    if (!this.scene) return;
    const begun = gestures.length > (ballOf(this.scene.shapes) ? 1 : 0);
    this.#painter.draw(withGestures(this.scene.shapes, gestures, seat), begun ? gestures : this.scene.last_turn);
    if (animated && !calm.matches) this.#painter.animateLast(gestures, 110);
  }

  /**
   * Marks the steps that can come next.
   *
   * @param {Gesture[]} targets
   * @param {Point | undefined} head
   * @param {number} seat
   */
  offer(targets, head, seat) {
    this.targets = targets;
    this.head = head;
    this.#painter.targets(targets, seat);
    this.#listSteps();
  }

  /** @param {Shape[]} shapes Drawn under the ink until replaced. */
  setOverlay(shapes) {
    this.#painter.overlay = shapes;
    this.#painter.draw();
  }

  /** @param {import("./painter.js").Sketch[]} sketches Drawn until the next scene. */
  sketch(sketches) {
    this.#painter.sketches = sketches;
    this.#painter.draw();
  }

  /** @param {Gesture[]} gestures A turn to stand out above all else, until another does or the next scene. */
  light(gestures) {
    this.#painter.light(gestures);
  }

  /** @param {string[]} marks Drawn until the next scene. */
  setMarks(marks) {
    this.marks = marks;
    this.previewMark(undefined);
  }

  /** @param {import("./marks.js").Mark | undefined} begun Drawn beside the others. */
  previewMark(begun) {
    const { scene } = this;
    if (!scene) return;
    const marks = this.marks.flatMap((text) => readMark(scene, text) ?? []);
    this.#narrator.listMarks(scene, marks);
    this.#painter.marks(begun ? [...marks, begun] : marks);
  }

  /** @param {boolean} flipped */
  flip(flipped) {
    if (flipped === this.flipped) return;
    this.flipped = flipped;
    // The pictures of turns around the board turn with it.
    this.element.parentElement?.classList.toggle("flipped", flipped);
    if (!this.scene) return;
    this.light([]);
    this.previewMark(undefined);
    this.#open(this.scene);
    this.#narrator.summarise(this.scene, flipped);
    this.#painter.draw();
    this.#painter.targets(this.targets);
    this.#listSteps();
  }

  /** @param {Point | undefined} place */
  setCursor(place) {
    this.cursor = place;
    this.#painter.ring(place, "cursor");
    if (!place || !this.scene) return;
    this.reveal(place);
    const words = [placeName(this.scene, place), describePlace(this.#painter.shapes, place, this.flipped)];
    if (this.targets.some(({ at }) => samePoint(at, place))) words.push(t("board.legal"));
    this.speak(words.join(", "));
  }

  /** @param {Point | undefined} place Where a mouse or a dragged piece is. */
  hover(place) {
    const legal = this.targets.some(({ at }) => samePoint(at, place));
    this.surface.classList.toggle("inviting", legal);
    if (!this.cursor) this.#painter.ring(legal ? place : undefined, "hover");
  }

  /**
   * @param {Point} from
   * @param {Point} to
   */
  carry(from, to) {
    this.#painter.carry(from, to);
  }

  /** @param {Point | undefined} place */
  reveal(place) {
    if (place) this.viewport.reveal(this.#painter.turn(place));
  }

  /** @param {number} factor */
  zoomBy(factor) {
    this.viewport.zoomBy(factor);
    this.reveal(this.cursor ?? this.head);
  }

  /** @param {string} text Read out by screen readers. */
  speak(text) {
    this.#narrator.speak(text);
  }

  /** @param {PointerEvent} event */
  pointOf(event) {
    return this.#painter.turn(this.viewport.locate(event));
  }

  /** @param {PointerEvent} event */
  placeOf(event) {
    return this.placeAt(this.pointOf(event));
  }

  /** @param {Point} point */
  placeAt(point) {
    const targets = this.targets.map(({ at }) => at);
    return this.scene ? aim(this.scene, point, targets) : point;
  }

  /** @param {Scene} scene */
  #open(scene) {
    const ball = this.whole ? undefined : ballOf(scene.shapes);
    this.viewport.open(this.#painter.rule(scene), ball && this.#painter.turn(ball));
  }

  #listSteps() {
    this.#narrator.listSteps(this, (place) => this.hand?.tap(place));
  }
}

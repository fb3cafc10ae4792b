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
import { fill, h, pause, svg } from "../lib/dom.js";
import { t } from "../lib/messages.js";
import { describeLastTurn, describeMark, describePlace, describeScene, describeStep, placeName } from "./describe.js";
import { Drawing } from "./drawing.js";
import { listenToKeys } from "./keyboard.js";
import { readMark } from "./marks.js";
import { listenToPointers } from "./pointer.js";
import { aim, ballOf, beforeLastTurn, samePoint, withGestures } from "./scene.js";
import { boundsOf, drawHighlight, drawMark, drawRuling, drawSketch, drawTarget } from "./shapes.js";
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

  #drawing = new Drawing();
  /** @type {Shape[]} */
  #shapes = [];
  /** @type {Shape[]} */
  #overlay = [];
  /** @type {Gesture[]} */
  #highlighted = [];
  /** @type {{ gestures: Gesture[], look: string }[]} */
  #sketches = [];
  /** Counts the scenes shown, so that an animation can tell it has been overtaken. */
  #showing = 0;

  #summary = h("p", { class: "unseen" });
  #markWords = h("p", { class: "unseen" });
  #speech = h("div", { class: "unseen", role: "log" });
  #stepButtons = h("div", { class: "unseen", role: "group", "aria-label": t("board.steps") });
  #zoomButtons = h(
    "div",
    { class: "zoom", hidden: true },
    button({ label: t("board.zoom-in"), icon: "plus", iconOnly: true, run: () => this.zoomBy(1.5) }),
    button({ label: t("board.zoom-out"), icon: "minus", iconOnly: true, run: () => this.zoomBy(1 / 1.5) }),
    button({ label: t("board.zoom-fit"), icon: "fit", iconOnly: true, run: () => this.zoomBy(0) }),
  );
  surface = h("div", { class: "surface", role: "application", tabindex: 0, "aria-label": t("board.label") });
  element = h(
    "div",
    { class: "board" },
    this.surface,
    this.#zoomButtons,
    this.#summary,
    this.#markWords,
    this.#stepButtons,
    this.#speech,
  );
  viewport = new Viewport(this.#drawing.element, () => {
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
    this.surface.append(this.#drawing.element);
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
    this.#summary.textContent = describeScene(scene, this.flipped);
    this.#sketches = [];
    this.light([]);
    this.marker?.clear?.();
    this.setMarks([]);
    this.offer([], undefined, 0);
    this.#draw(scene.shapes, scene.last_turn);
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
      this.#draw(withGestures(before, made, scene.last_seat ?? 1), made);
      this.#animateLast(made, duration);
      this.reveal(gesture.at);
      await pause(duration + 20);
      if (showing !== this.#showing) return;
    }
    this.#draw(scene.shapes, gestures);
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
    this.#draw(withGestures(this.scene.shapes, gestures, seat), begun ? gestures : this.scene.last_turn);
    if (animated && !calm.matches) this.#animateLast(gestures, 110);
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
    this.#drawing.targets.setAttribute("class", `seat-${seat}`);
    fill(this.#drawing.targets, this.#turned(targets).map(drawTarget));
    // Touch screen readers have no keys to send, so they get a button for each step.
    const wasFocused = this.#stepButtons.contains(document.activeElement);
    const buttons = targets.map((step) =>
      h(
        "button",
        { type: "button", tabindex: -1, onclick: () => this.hand?.tap(step.at) },
        describeStep(step, head, this.flipped),
      ),
    );
    fill(this.#stepButtons, buttons);
    if (wasFocused) (buttons[0] ?? this.surface).focus();
  }

  /** @param {Shape[]} shapes Drawn under the ink until replaced. */
  setOverlay(shapes) {
    this.#overlay = shapes;
    this.#draw();
  }

  /**
   * Draws turns in pencil, until the next scene.
   *
   * @param {{ gestures: Gesture[], look: string }[]} sketches `look` is a class for the sketch, such as `hint`.
   */
  sketch(sketches) {
    this.#sketches = sketches;
    this.#draw();
  }

  /** @param {Gesture[]} gestures A turn to stand out above all else, until another does or the next scene. */
  light(gestures) {
    const turned = this.#turned(gestures);
    const glow = this.scene ? drawHighlight(turned, this.scene.lattice) : [];
    fill(this.#drawing.light, glow, gestures.length > 0 && drawSketch(turned, "lit"));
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
    this.#markWords.textContent = marks.map((mark) => describeMark(scene, mark)).join(" ");
    const drawn = [...marks, ...(begun ? [begun] : [])].map(({ colour, from, to = from }) =>
      drawMark({ colour, from: this.#turn(from), to: this.#turn(to) }),
    );
    fill(this.#drawing.marks, drawn);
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
    this.#summary.textContent = describeScene(this.scene, flipped);
    this.#draw();
    fill(this.#drawing.targets, this.#turned(this.targets).map(drawTarget));
    for (const [index, step] of this.targets.entries()) {
      this.#stepButtons.children[index].textContent = describeStep(step, this.head, flipped);
    }
  }

  /** @param {Point | undefined} place */
  setCursor(place) {
    this.cursor = place;
    this.#ring(place, "cursor");
    if (!place || !this.scene) return;
    this.reveal(place);
    const words = [placeName(this.scene, place), describePlace(this.#shapes, place, this.flipped)];
    if (this.targets.some(({ at }) => samePoint(at, place))) words.push(t("board.legal"));
    this.speak(words.join(", "));
  }

  /** @param {Point | undefined} place Where a mouse or a dragged piece is. */
  hover(place) {
    const legal = this.targets.some(({ at }) => samePoint(at, place));
    this.surface.classList.toggle("inviting", legal);
    if (!this.cursor) this.#ring(legal ? place : undefined, "hover");
  }

  /**
   * @param {Point} from
   * @param {Point} to
   */
  carry(from, to) {
    this.#drawing.carry(this.#turn(from), this.#turn(to));
  }

  /** @param {Point | undefined} place */
  reveal(place) {
    if (place) this.viewport.reveal(this.#turn(place));
  }

  /** @param {number} factor */
  zoomBy(factor) {
    this.viewport.zoomBy(factor);
    this.reveal(this.cursor ?? this.head);
  }

  /** @param {string} text Read out by screen readers. */
  speak(text) {
    if (text) this.#speech.append(h("p", {}, text));
    if (this.#speech.childElementCount > 4) this.#speech.firstChild?.remove();
  }

  /** @param {PointerEvent} event */
  pointOf(event) {
    return this.#turn(this.viewport.locate(event));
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
    fill(this.#drawing.ruling, drawRuling(scene));
    this.viewport.open(boundsOf({ ...scene, shapes: this.#turned(scene.shapes) }), ball && this.#turn(ball));
  }

  #draw(shapes = this.#shapes, highlighted = this.#highlighted) {
    if (!this.scene) return;
    const { lattice } = this.scene;
    this.#shapes = shapes;
    this.#highlighted = highlighted;
    this.#drawing.draw(this.#turned([...shapes, ...this.#overlay]), lattice);
    fill(this.#drawing.highlight, drawHighlight(this.#turned(highlighted), lattice));
    // Marked squares alone do not say which way a piece went.
    const trace = lattice === "squares" && highlighted.length > 1 ? [{ gestures: highlighted, look: "trace" }] : [];
    const sketches = [...trace, ...this.#sketches].map(({ gestures, look }) =>
      drawSketch(this.#turned(gestures), look),
    );
    fill(this.#drawing.sketches, sketches);
  }

  /**
   * @param {Gesture[]} gestures
   * @param {number} duration
   */
  #animateLast(gestures, duration) {
    const [last, previous = last] = this.#turned(gestures.slice(-2)).reverse();
    this.#drawing.animate(last, previous.at, duration);
  }

  /**
   * @param {Point | undefined} place
   * @param {string} look
   */
  #ring(place, look) {
    const ring = place && svg("circle", { class: look, r: 0.42, transform: `translate(${this.#turn(place)})` });
    fill(this.#drawing.cursor, ring);
  }

  /**
   * From the scene to the screen, or back.
   *
   * @param {Point} point
   * @returns {Point}
   */
  #turn(point) {
    return this.flipped && this.scene ? [this.scene.width - point[0], this.scene.height - point[1]] : point;
  }

  /**
   * @template {Shape | Gesture} Item
   * @param {Item[]} items
   * @returns {Item[]}
   */
  #turned(items) {
    if (!this.flipped) return items;
    return items.map((item) => {
      if ("from" in item) return { ...item, from: this.#turn(item.from), to: this.#turn(item.to) };
      const [width, height] = "size" in item ? item.size : [0, 0];
      return { ...item, at: this.#turn([item.at[0] + width, item.at[1] + height]) };
    });
  }
}

/**
 * Lets a person draw rings and arrows on a board: with the right mouse button at any time, and while it is `on` with
 * a finger or the keyboard too. Drawing one again takes it away.
 *
 * @import { Point } from "./scene.js"
 * @import { Hand } from "./board.js"
 */
import { t } from "../lib/messages.js";
import { describeMark } from "./describe.js";
import { writeMark } from "./marks.js";
import { contains } from "./scene.js";

/** @implements {Hand} */
export class Marker {
  /** One of the letters of `COLOURS`. */
  colour = "G";
  #on = false;
  /** @type {{ colour: string, from: Point } | undefined} The mark that has been begun. */
  #begun;
  #board;
  #drawn;

  /**
   * @param {import("./board.js").Board} board
   * @param {(mark: string, isAdded: boolean) => void} drawn
   */
  constructor(board, drawn) {
    this.#board = board;
    this.#drawn = drawn;
    board.marker = this;
  }

  get on() {
    return this.#on;
  }

  set on(on) {
    this.#on = on;
    this.#board.surface.classList.toggle("marking", on);
    this.clear();
  }

  /**
   * @param {Point} place
   * @param {{ shiftKey?: boolean, ctrlKey?: boolean, altKey?: boolean }} [keys] They choose a colour, as on lichess.
   */
  grab(place, { shiftKey, ctrlKey, altKey } = {}) {
    const { scene } = this.#board;
    if (!scene || !contains(scene, place)) return false;
    const colour = shiftKey || ctrlKey ? (altKey ? "Y" : "R") : altKey ? "B" : this.colour;
    this.#begun = { colour, from: place };
    this.#board.previewMark(this.#begun);
    return true;
  }

  /** @param {Point} point */
  drag(point) {
    if (this.#begun) this.#board.previewMark({ ...this.#begun, to: this.#board.placeAt(point) });
  }

  /** @param {Point | null} place */
  release(place) {
    const [{ scene, marks }, begun] = [this.#board, this.#begun];
    this.clear();
    if (!begun || !place || !scene || !contains(scene, place)) return;
    const mark = { ...begun, to: place };
    const text = writeMark(scene, mark);
    const [isAdded, words] = [!marks.includes(text), describeMark(scene, mark)];
    this.#board.speak(isAdded ? words : t("marks.removed", { mark: words }));
    this.#drawn(text, isAdded);
  }

  /**
   * The keyboard's way: once where a mark begins, and once where it ends.
   *
   * @param {Point} place
   */
  tap(place) {
    if (this.#begun) this.release(place);
    else if (this.grab(place)) this.#board.speak(t("marks.begun"));
  }

  back() {
    this.clear();
  }

  clear() {
    this.#begun = undefined;
    this.#board.previewMark(undefined);
  }
}

/**
 * What a screen reader has in place of a board's drawing.
 *
 * @import { Gesture, Point, Scene } from "./scene.js"
 */
import { fill, h } from "../lib/dom.js";
import { t } from "../lib/messages.js";
import { describeMark, describeScene, describeStep } from "./describe.js";

export class Narrator {
  #summary = h("p", { class: "unseen" });
  #marks = h("p", { class: "unseen" });
  #steps = h("div", { class: "unseen", role: "group", "aria-label": t("board.steps") });
  #speech = h("div", { class: "unseen", role: "log" });
  elements = [this.#summary, this.#marks, this.#steps, this.#speech];

  /**
   * @param {Scene} scene
   * @param {boolean} flipped
   */
  summarise(scene, flipped) {
    this.#summary.textContent = describeScene(scene, flipped);
  }

  /**
   * @param {Scene} scene
   * @param {import("./marks.js").Mark[]} marks
   */
  listMarks(scene, marks) {
    this.#marks.textContent = marks.map((mark) => describeMark(scene, mark)).join(" ");
  }

  /**
   * Touch screen readers have no keys to send, so they get a button for each step.
   *
   * @param {{ targets: Gesture[], head?: Point, flipped: boolean, surface: HTMLElement }} board
   * @param {(place: Point) => void} tap
   */
  listSteps({ targets, head, flipped, surface }, tap) {
    const wasFocused = this.#steps.contains(document.activeElement);
    const buttons = targets.map((step) =>
      h("button", { type: "button", tabindex: -1, onclick: () => tap(step.at) }, describeStep(step, head, flipped)),
    );
    fill(this.#steps, buttons);
    if (wasFocused) (buttons[0] ?? surface).focus();
  }

  /** @param {string} text */
  speak(text) {
    if (text) this.#speech.append(h("p", {}, text));
    if (this.#speech.childElementCount > 4) this.#speech.firstChild?.remove();
  }
}

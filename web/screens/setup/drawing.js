import { button } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";

/**
 * What has been drawn on the preview, with every earlier state. It holds more than the spec does: marks for which
 * the board or the players have no room at the moment come back when they have.
 *
 * @template Marks
 */
export class Drawing {
  /** @type {Marks[]} */
  #earlier = [];
  #changed;
  #undo = button({ label: t("game.undo"), icon: "undo", run: () => this.#goBack() });

  /**
   * @param {Marks} marks
   * @param {Marks} blank What Clear leaves.
   * @param {() => void} changed
   */
  constructor(marks, blank, changed) {
    this.marks = marks;
    this.#changed = changed;
    this.#undo.setAttribute("aria-disabled", "true");
    const clear = button({ label: t("setup.clear"), icon: "close", run: () => this.draw(blank) });
    this.buttons = h("div", { class: "row" }, this.#undo, clear);
  }

  /** @param {Marks} marks */
  draw(marks) {
    if (marks === this.marks) return;
    this.#earlier.push(this.marks);
    this.#show(marks);
  }

  #goBack() {
    for (const marks of this.#earlier.splice(-1)) this.#show(marks);
  }

  /** @param {Marks} marks */
  #show(marks) {
    this.marks = marks;
    if (this.#earlier.length > 0) this.#undo.removeAttribute("aria-disabled");
    else this.#undo.setAttribute("aria-disabled", "true");
    this.#changed();
  }
}

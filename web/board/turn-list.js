import { button } from "../lib/controls.js";
import { h, refresh } from "../lib/dom.js";
import { t } from "../lib/messages.js";

/** A game's whole turns, to step through by tap or with the arrow keys. */
export class TurnList {
  #list = h("ol", { class: "turns", "aria-label": t("turns.label") });
  #steps = h("div", { class: "turn-steps" });
  element = h("div", { class: "turn-list" }, this.#list, this.#steps);
  #go;
  #length = 0;
  #shown = 0;

  /**
   * @param {(plies: number) => void} go Asks for the position after so many turns.
   * @param {AbortSignal} signal Ends the listening for keys.
   */
  constructor(go, signal) {
    this.#go = go;
    addEventListener("keydown", (event) => this.#obey(event), { signal });
  }

  /**
   * @param {import("../lib/dom.js").Child[]} turns
   * @param {number} shown How many of them the board shows.
   * @param {import("./scene.js").Scene} [scene] After the last turn; it tells whose ink each turn is in.
   */
  show(turns, shown, scene) {
    const seats = new Map(scene?.shapes.flatMap((shape) => ("ply" in shape ? [[shape.ply, shape.seat]] : [])));
    const moved = shown !== this.#shown || turns.length !== this.#length;
    this.#length = turns.length;
    this.#shown = shown;
    const items = turns.map((turn, ply) => {
      const attributes = { type: "button", "data-key": ply, "aria-current": ply + 1 === shown && "step" };
      const words = [h("small", {}, `${ply + 1} `), turn];
      return h(
        "li",
        { class: seats.has(ply) && `seat-${seats.get(ply)}` },
        h("button", { ...attributes, onclick: () => this.#go(ply + 1) }, words),
      );
    });
    const width = this.#list.scrollWidth;
    refresh(this.#list, items);
    const [atStart, atEnd] = [shown === 0, shown === turns.length];
    /** @type {(icon: "first" | "previous" | "next" | "last", disabled: boolean, to: () => number) => HTMLElement} */
    const step = (icon, disabled, to) =>
      button({ label: t(`turns.${icon}`), icon, iconOnly: true, disabled, run: () => this.#go(to()) });
    refresh(
      this.#steps,
      step("first", atStart, () => 0),
      step("previous", atStart, () => this.#shown - 1),
      step("next", atEnd, () => this.#shown + 1),
      step("last", atEnd, () => this.#length),
    );
    // A sign that is added to an earlier turn pushes the others along.
    if (moved || this.#list.scrollWidth !== width) requestAnimationFrame(() => this.#centre());
  }

  /** Unlike `scrollIntoView`, this never moves the page. */
  #centre() {
    const item = this.#list.children[Math.max(0, this.#shown - 1)];
    if (!(item instanceof HTMLElement)) return;
    this.#list.scrollLeft = item.offsetLeft + (item.offsetWidth - this.#list.clientWidth) / 2;
    this.#list.scrollTop = item.offsetTop - this.#list.clientHeight / 2;
  }

  /** @param {KeyboardEvent} event */
  #obey(event) {
    const typing = event.target instanceof Element && event.target.closest("input, select, textarea, dialog");
    const to = { ArrowLeft: this.#shown - 1, ArrowRight: this.#shown + 1, Home: 0, End: this.#length }[event.key];
    if (typing || event.altKey || event.metaKey || to === undefined || to < 0 || to > this.#length) return;
    event.preventDefault();
    this.#go(to);
  }
}

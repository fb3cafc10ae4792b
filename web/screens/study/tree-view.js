/** @import { Branch } from "./tree.js" */

import { button } from "../../lib/controls.js";
import { fill, h, refresh } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { Line } from "../../shell/turns.js";
import { pictured } from "./remarks.js";

/** A game's turns with their variations and comments, to step through by tap or with the arrow keys. */
export class TreeView {
  #list = h("div", { class: "tree", role: "group", "aria-label": t("turns.label") });
  #steps = h("div", { class: "turn-steps" });
  element = h("div", { class: "turn-list" }, this.#list, this.#steps);
  /** @type {Map<Branch, HTMLElement>} */
  #buttons = new Map();
  #game;
  #root;
  #current;
  #go;

  /**
   * @param {import("./tree.js").Tree} tree
   * @param {(branch: Branch) => void} go
   * @param {AbortSignal} signal Ends the listening for keys.
   */
  constructor({ heading, root }, go, signal) {
    this.#game = heading.game;
    this.#root = this.#current = root;
    this.#go = go;
    addEventListener("keydown", (event) => this.#obey(event), { signal });
  }

  /**
   * To be called after each change of the tree.
   *
   * @param {Branch} root
   */
  redraw(root) {
    this.#root = root;
    this.#buttons.clear();
    const line = this.#line(root.children[0], Line.of(this.#game, []));
    fill(this.#list, this.#button(root, t("analysis.start")), this.#remark(root, root.comment), line);
  }

  /** @param {Branch} current */
  select(current) {
    const focused = this.#list.contains(document.activeElement);
    const [before, item] = [this.#current, current].map((branch) => this.#buttons.get(branch));
    this.#current = current;
    before?.removeAttribute("aria-current");
    before?.setAttribute("tabindex", "-1");
    item?.setAttribute("aria-current", "step");
    item?.setAttribute("tabindex", "0");
    if (focused) item?.focus({ preventScroll: true });
    /** @type {(icon: "first" | "previous" | "next" | "last", key: string) => HTMLElement} */
    const step = (icon, key) => {
      const run = () => this.#go(this.#target(key) ?? this.#current);
      return button({ label: t(`turns.${icon}`), icon, iconOnly: true, disabled: !this.#target(key), run });
    };
    refresh(
      this.#steps,
      step("first", "Home"),
      step("previous", "ArrowLeft"),
      step("next", "ArrowRight"),
      step("last", "End"),
    );
    requestAnimationFrame(() => {
      if (!item) return;
      this.#list.scrollLeft = item.offsetLeft + (item.offsetWidth - this.#list.clientWidth) / 2;
      this.#list.scrollTop = item.offsetTop - this.#list.clientHeight / 2;
    });
  }

  /**
   * @param {Branch | undefined} first
   * @param {Line} before What leads to it.
   * @returns {import("../../lib/dom.js").Child[]}
   */
  #line(first, before) {
    const parts = [];
    for (let branch = first, led = before; branch; branch = branch.next) {
      const [from, here] = [led, led.after(branch.turn)];
      const turn = this.#button(branch, h("small", {}, `${branch.plies} `), here.picture(), branch.mark);
      turn.classList.toggle("drawn-on", branch.drawn.length > 0);
      parts.push(this.#remark(branch, branch.preface), turn, this.#remark(branch, branch.comment));
      const [main, ...others] = branch.parent?.children ?? [];
      const lines = (main === branch ? others : []).map((other) => this.#line(other, from));
      if (branch.ends && branch.children.length > 0) lines.push(this.#line(branch.children[0], here));
      const attributes = { class: "variation", role: "group", "aria-label": t("analysis.variation") };
      parts.push(...lines.map((line) => h("span", attributes, line)));
      led = here;
    }
    return parts;
  }

  /**
   * @param {Branch} branch
   * @param {string} text
   */
  #remark(branch, text) {
    return text && h("span", { class: "remark" }, pictured(this.#game, branch, text));
  }

  /**
   * @param {Branch} branch
   * @param {...import("../../lib/dom.js").Child} words
   */
  #button(branch, ...words) {
    const item = h("button", { type: "button", tabindex: -1, onclick: () => this.#go(branch) }, words);
    this.#buttons.set(branch, item);
    return item;
  }

  /**
   * Where a key leads, if anywhere.
   *
   * @param {string} key
   */
  #target(key) {
    const current = this.#current;
    const siblings = current.parent?.children ?? [];
    const target = {
      ArrowLeft: current.parent,
      ArrowRight: current.children[0],
      ArrowUp: siblings[siblings.indexOf(current) - 1],
      ArrowDown: siblings[siblings.indexOf(current) + 1],
      Home: this.#root,
      End: current.last,
    }[key];
    return target === current ? null : target;
  }

  /** @param {KeyboardEvent} event */
  #obey(event) {
    const typing = event.target instanceof Element && event.target.closest("input, select, textarea, dialog");
    const target = this.#target(event.key);
    if (typing || event.altKey || event.metaKey || !target) return;
    event.preventDefault();
    this.#go(target);
  }
}

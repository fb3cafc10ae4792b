/**
 * The copy that is being made, with the ones before it. The browser keeps one for each address of the editor.
 *
 * @import { Copy } from "./medium.js"
 * @typedef {{ origin?: string, copy?: Copy, before?: Copy }} Kept
 */
import { recall, remember } from "../../lib/storage.js";

export class Copies {
  /** @type {Copy[]} */
  #earlier = [];
  #name;

  /**
   * Takes up the copy that was being made from the same address, if there is one.
   *
   * @param {string} origin The address.
   * @param {Copy} given What it holds.
   */
  constructor(origin, given) {
    this.#name = `editor/${origin}`;
    // The first release kept a single copy.
    const single = recall("editor", /** @type {Kept} */ ({}));
    const { before, copy } = recall(this.#name, single.origin === origin ? single : {});
    this.#earlier = [given, before, copy].flatMap((kept) => (Array.isArray(kept?.marks) ? [kept] : []));
    this.current = this.#earlier.pop() ?? given;
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  /**
   * @param {Copy} copy
   * @param {boolean} joined To the change before, for "Undo".
   */
  add(copy, joined) {
    if (!joined) this.#earlier.push(this.current);
    this.#keep(copy, this.#earlier.at(-1));
  }

  undo() {
    const copy = this.#earlier.pop();
    if (copy) this.#keep(copy, this.current);
  }

  /**
   * @param {Copy} copy
   * @param {Copy | undefined} before What "Undo" gives after a reload.
   */
  #keep(copy, before) {
    this.current = copy;
    remember(this.#name, { copy, before });
  }
}

/**
 * One analysis, which several tabs may have open. A change is made to what is stored at that moment, never to
 * this tab's copy, so that nobody's work is written over.
 *
 * @typedef {(tree: Tree) => unknown} Edit
 */
import { whenChanged } from "../../lib/storage.js";
import { findStudy, nameOf, randomName, saveStudy } from "./shelf.js";
import { Tree } from "./tree.js";

const EDITS_NAMED = 20;
/** Far longer than a browser takes to show one tab's write to another. */
const CROSSING_MS = 3000;

export class Notebook {
  /** @type {Map<string, Edit>} This tab's changes that another tab's write may yet cross. */
  #recent = new Map();
  #watch = () => {};

  /** @param {import("./tree.js").Notes & { id?: string }} study Without an id, it is kept from its first change. */
  constructor(study) {
    this.id = study.id;
    this.tree = new Tree(study);
  }

  /** @param {Edit} change */
  edit(change) {
    const [edits, name, isNew] = [this.#read(), randomName(), this.id === undefined];
    change(this.tree);
    const { notes } = this.tree;
    this.id = saveStudy({ ...notes, id: this.id, edits: [name, ...edits].slice(0, EDITS_NAMED) });
    this.tree = new Tree(notes);
    this.#recent.set(name, change);
    setTimeout(() => this.#recent.delete(name), CROSSING_MS);
    if (isNew) this.#watch();
  }

  /**
   * Takes in other tabs' changes as they come.
   *
   * @param {() => void} changed
   * @param {AbortSignal} signal
   */
  follow(changed, signal) {
    const hear = () => {
      if (!findStudy(this.id)) return;
      const edits = this.#read();
      for (const [name, change] of [...this.#recent].slice(-EDITS_NAMED / 2)) {
        if (edits.includes(name)) continue;
        this.#recent.delete(name);
        this.edit(change);
      }
      changed();
    };
    this.#watch = () => this.id && whenChanged(nameOf(this.id), hear, signal);
    this.#watch();
  }

  /** Brings the tree up to date, and gives the names of its latest changes. */
  #read() {
    const stored = findStudy(this.id);
    if (stored) this.tree = new Tree(stored);
    return stored?.edits ?? [];
  }
}

/**
 * Lets one tab at a time do some work. Pages over plain HTTP have no Web Locks, so a tab writes its name in the
 * storage, and holds the lease if that is still there after the others' writes have had time to arrive.
 */
import { pause } from "../../lib/dom.js";
import { recall, remember } from "../../lib/storage.js";

const SETTLE_MS = 300;
/** After this long without a renewal, its holder is taken to be gone. */
const TERM_MS = 10_000;
export const RENEW_MS = 2000;

export class Lease {
  #tab = Math.random();
  #name;

  /** @param {string} name In the storage. */
  constructor(name) {
    this.#name = name;
  }

  get #stored() {
    return recall(this.#name, { tab: -1, at: 0 });
  }

  get isHeld() {
    return this.#stored.tab === this.#tab;
  }

  /** Takes it if it is free, and says whether this tab holds it. */
  async take() {
    if (this.isHeld) this.seize();
    // The clock may have been put back.
    else if (Math.abs(Date.now() - this.#stored.at) > TERM_MS) {
      this.seize();
      await pause(SETTLE_MS);
    }
    return this.isHeld;
  }

  /** Takes it from whoever holds it. */
  seize() {
    remember(this.#name, { tab: this.#tab, at: Date.now() });
  }

  renew() {
    if (this.isHeld) this.seize();
  }

  release() {
    if (this.isHeld) remember(this.#name, null);
  }
}

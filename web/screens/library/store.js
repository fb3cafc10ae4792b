/**
 * A person's library in IndexedDB: each game's record, and the cards of all games, which are searched in memory.
 *
 * Cards are stored many to a page, and each page has the revision that last changed it. Every call first loads the
 * pages that are new to it, within its own transaction, so tabs never write over each other.
 *
 * @import { GameRecord } from "../../host/types.js"
 * @import { Card } from "./card.js"
 */
import { answerTo, Database, libraryName } from "../../lib/database.js";
import { inProfile, profile, remember, whenChanged } from "../../lib/storage.js";

const PAGE = 128;

/** @type {Map<string, Store>} */
const stores = new Map();

export function libraryOf(whose = profile) {
  const store = stores.get(whose) ?? new Store(whose);
  stores.set(whose, store);
  return store;
}

/**
 * @param {() => void} listener Also hears of other tabs' changes.
 * @param {AbortSignal} signal
 */
export function whenLibraryChanges(listener, signal) {
  addEventListener("quadrille-library", listener, { signal });
  whenChanged("library/revision", listener, signal);
}

/** The cards as they were at one revision. */
class Catalogue {
  revision = 0;
  /** @type {(Card | null)[]} By id. That of a deleted game is never used again. */
  slots = [];
  /** @type {Map<string, Set<number>>} The ids that have, or once had, each key. */
  ids = new Map();

  /** @type {(id: number, card: Card | null) => void} */
  set(id, card) {
    this.slots[id] = card;
    if (card) this.ids.set(card.key, (this.ids.get(card.key) ?? new Set()).add(id));
  }

  get cards() {
    return this.slots.filter((card) => card !== null);
  }
}

/** The library within one transaction. */
export class Draft {
  #catalogue;
  #records;
  /** @type {Map<number, Promise<string | undefined> | string>} */
  #texts = new Map();
  /** @type {Set<number>} */
  changedPages = new Set();

  /**
   * @param {Catalogue} catalogue
   * @param {IDBTransaction} transaction
   */
  constructor(catalogue, transaction) {
    this.#catalogue = catalogue;
    this.#records = transaction.objectStore("records");
  }

  get cards() {
    return this.#catalogue.cards;
  }

  get nextId() {
    return this.#catalogue.slots.length;
  }

  /** @param {number} id */
  card(id) {
    return this.#catalogue.slots[id] ?? undefined;
  }

  /** @param {string} key */
  withKey(key) {
    const cards = [...(this.#catalogue.ids.get(key) ?? [])].map((id) => this.card(id));
    return /** @type {Card[]} */ (cards.filter((card) => card?.key === key));
  }

  /**
   * @param {number} id
   * @returns {Promise<GameRecord | undefined>}
   */
  async record(id) {
    if (!this.#texts.has(id)) this.#texts.set(id, answerTo(this.#records.get(id)));
    const text = await this.#texts.get(id);
    return text && JSON.parse(text);
  }

  /**
   * @param {Card} card
   * @param {GameRecord} [record] If that is new or has changed.
   */
  put(card, record) {
    this.#set(card.id, card);
    if (!record) return;
    const text = JSON.stringify(record);
    this.#texts.set(card.id, text);
    this.#records.put(text, card.id);
  }

  /** @param {number} id */
  remove(id) {
    this.#set(id, null);
    this.#texts.delete(id);
    this.#records.delete(id);
  }

  /** @type {(id: number, card: Card | null) => void} */
  #set(id, card) {
    this.#catalogue.set(id, card);
    this.changedPages.add(Math.floor(id / PAGE));
  }
}

export class Store {
  /** How often it has been erased since the page was loaded. */
  erasures = 0;
  #whose;
  #database;
  #catalogue = new Catalogue();
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {string} whose */
  constructor(whose) {
    const create = (/** @type {IDBDatabase} */ database) => {
      database.createObjectStore("records");
      database.createObjectStore("pages", { keyPath: "number" }).createIndex("revision", "revision");
    };
    this.#whose = whose;
    this.#database = new Database(libraryName(whose), create, () => {
      this.erasures++;
      this.#catalogue = new Catalogue();
    });
  }

  cards() {
    return this.read((draft) => draft.cards);
  }

  /** @param {number[]} ids */
  records(ids) {
    return this.read((draft) => Promise.all(ids.map((id) => draft.record(id))));
  }

  /**
   * @template Result
   * @param {(draft: Draft) => Result | Promise<Result>} work
   */
  read(work) {
    return this.#run("readonly", (catalogue, transaction) => work(new Draft(catalogue, transaction)));
  }

  /**
   * Makes all of a change or, as on a full disk, none of it.
   *
   * @template Result
   * @param {(draft: Draft) => Result | Promise<Result>} work
   */
  async change(work) {
    const { result, changed } = await this.#run("readwrite", async (catalogue, transaction) => {
      const draft = new Draft(catalogue, transaction);
      const result = await work(draft);
      if (draft.changedPages.size === 0) return { result };
      const revision = ++catalogue.revision;
      for (const number of draft.changedPages) {
        const cards = catalogue.slots.slice(number * PAGE, (number + 1) * PAGE);
        transaction.objectStore("pages").put({ number, revision, cards });
      }
      return { result, changed: { revision, games: catalogue.cards.filter(({ imported }) => imported).length } };
    });
    if (changed) {
      inProfile(this.#whose, () => {
        remember("library/games", changed.games || null);
        remember("library/revision", changed.revision);
      });
      dispatchEvent(new Event("quadrille-library"));
    }
    return result;
  }

  /**
   * @template Result
   * @param {IDBTransactionMode} mode
   * @param {(catalogue: Catalogue, transaction: IDBTransaction) => Result | Promise<Result>} work
   */
  #run(mode, work) {
    const caughtUp = async (/** @type {IDBTransaction} */ transaction) => {
      const catalogue = this.#catalogue;
      const later = IDBKeyRange.lowerBound(catalogue.revision, true);
      for (const page of await answerTo(transaction.objectStore("pages").index("revision").getAll(later))) {
        for (const [slot, card] of page.cards.entries()) catalogue.set(page.number * PAGE + slot, card);
        catalogue.revision = page.revision;
      }
      return work(catalogue, transaction);
    };
    const done = this.#queue.then(() => this.#database.run(mode, caughtUp));
    // The cards in memory may be ahead of what was stored.
    this.#queue = done.catch(() => {
      this.#catalogue = new Catalogue();
    });
    return done;
  }
}

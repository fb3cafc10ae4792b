/** IndexedDB with promises, for what is too large for the local storage. */

/** The browser would not store something. Nothing of that write was kept, and nothing older is lost. */
export class StorageError extends Error {
  /** @param {unknown} cause */
  constructor(cause) {
    super(String(cause));
    this.wording = { key: Object(cause).name === "QuotaExceededError" ? "storage.full" : "storage.closed" };
  }
}

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
export function answerTo(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {string} profile */
export const libraryName = (profile) => `quadrille.library${profile && `.${profile}`}`;

/** @param {string} name */
export function eraseDatabase(name) {
  try {
    indexedDB.deleteDatabase(name);
  } catch {
    // Storage is switched off.
  }
}

export class Database {
  /** @type {Promise<IDBDatabase> | null} */
  #connection = null;

  /**
   * @param {string} name
   * @param {(database: IDBDatabase) => unknown} create Makes the stores of version 1.
   * @param {() => void} [closed] Told when it is erased, by any tab.
   */
  constructor(name, create, closed) {
    this.name = name;
    this.create = create;
    this.closed = closed;
  }

  /**
   * Does all of some work or none of it. The work may wait for nothing but its own requests.
   *
   * @template Result
   * @param {IDBTransactionMode} mode
   * @param {(transaction: IDBTransaction) => Result | Promise<Result>} work
   */
  async run(mode, work) {
    let transaction;
    try {
      this.#connection ??= this.#open();
      const database = await this.#connection;
      transaction = database.transaction([...database.objectStoreNames], mode, { durability: "strict" });
    } catch (cause) {
      // Safari drops the connections of a page in the background.
      this.#connection = null;
      throw new StorageError(cause);
    }
    const committed = new Promise((done) => {
      transaction.oncomplete = () => done(true);
      transaction.onabort = () => done(false);
    });
    try {
      const result = await work(transaction);
      if (await committed) return result;
    } catch (cause) {
      if (!transaction.error) {
        abandon(transaction);
        throw cause instanceof DOMException ? new StorageError(cause) : cause;
      }
    }
    throw new StorageError(transaction.error);
  }

  async #open() {
    const request = indexedDB.open(this.name, 1);
    request.onupgradeneeded = () => this.create(request.result);
    const database = await answerTo(request);
    const close = () => {
      database.close();
      this.#connection = null;
      this.closed?.();
    };
    database.onversionchange = close;
    database.onclose = close;
    return database;
  }
}

/** @param {IDBTransaction} transaction */
function abandon(transaction) {
  try {
    transaction.abort();
  } catch {
    // It has ended already.
  }
}

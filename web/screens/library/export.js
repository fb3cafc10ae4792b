/**
 * Any part of the library as one file. It is made a batch at a time, and the browser keeps the batches on its disk.
 *
 * @import { GameRecord } from "../../host/types.js"
 * @import { Entry } from "./entries.js"
 */
import { host } from "../../host/index.js";
import { cardsAmong, studiesAmong } from "./entries.js";
import { labelledGame, labelledStudy } from "./labels.js";
import { PIECE, patiently } from "./pieces.js";
import { libraryOf } from "./store.js";

const GAMES_AT_ONCE = 500;

/**
 * @param {Entry[]} entries
 * @param {"pgn" | "json"} format JSON needs no host.
 * @param {(done: number) => void} progress
 * @param {AbortSignal} signal Gives no file once it is aborted.
 */
export async function exported(entries, format, progress, signal) {
  /** @type {Blob[]} */
  const parts = [];
  let done = 0;
  for await (const records of batches(entries)) {
    const lines = () => records.map((record) => `${JSON.stringify(record)}\n`);
    parts.push(new Blob(format === "json" ? lines() : [(await patiently(() => host.writePgn(records))).text]));
    if (signal.aborted) return undefined;
    done += records.length;
    progress(done);
  }
  return new Blob(parts);
}

/**
 * In the order in which they came, each batch small enough for one request.
 *
 * @param {Entry[]} entries
 */
async function* batches(entries) {
  /** @type {GameRecord[]} */
  let batch = [];
  let size = 0;
  for await (const record of recordsOf(entries)) {
    const { length } = JSON.stringify(record);
    if (batch.length === GAMES_AT_ONCE || (batch.length > 0 && size + length > PIECE)) {
      yield batch;
      [batch, size] = [[], 0];
    }
    batch.push(record);
    size += length;
  }
  if (batch.length > 0) yield batch;
}

/** @param {Entry[]} entries */
async function* recordsOf(entries) {
  const [library, all] = [libraryOf(), cardsAmong(entries).sort((one, other) => one.id - other.id)];
  for (let start = 0; start < all.length; start += GAMES_AT_ONCE) {
    const cards = all.slice(start, start + GAMES_AT_ONCE);
    const records = await library.records(cards.map(({ id }) => id));
    yield* records.flatMap((record, index) => (record ? labelledGame(record, cards[index]) : []));
  }
  yield* studiesAmong(entries).reverse().map(labelledStudy);
}

/**
 * Has the host read a file of any size, a piece at a time.
 *
 * @import { FileGame, FilePlace, GameRecord, PieceRead } from "../../host/types.js"
 * @typedef {{ game?: string, encoding?: string }} Hints What a file may not say about itself.
 */
import { HostError } from "../../host/error.js";
import { host } from "../../host/index.js";
import { pause } from "../../lib/dom.js";
import { language } from "../../lib/messages.js";

/** Some hundreds of games: a slow line sends it in time, and a phone stores it without a hitch. */
export const PIECE = 400_000;
const LARGEST_PIECE = 3_000_000;
const MOST_TRIES = 4;
const REST_MS = 2000;

/**
 * The next piece is on its way while the caller deals with the last.
 *
 * @param {Blob} file
 * @param {Hints} hints
 * @param {FilePlace | null} [from]
 */
export async function* piecesOf(file, hints, from) {
  /** @type {Promise<PieceRead> | null | undefined} */
  let coming = readPiece(file, hints, from);
  while (coming) {
    /** @type {PieceRead} */
    const piece = await coming;
    coming = piece.next && readPiece(file, hints, piece.next);
    // The caller may stop before it is wanted.
    coming?.catch(() => {});
    yield piece;
  }
}

/**
 * Records of the app's own making as the host reads them, in their order.
 *
 * @param {GameRecord[]} records
 */
export async function readRecords(records) {
  /** @type {FileGame[]} */
  const read = [];
  const file = new Blob(records.map((record) => `${JSON.stringify(record)}\n`));
  if (records.length > 0) for await (const { games } of piecesOf(file, { encoding: "utf-8" })) read.push(...games);
  return read;
}

/**
 * Repeats a request that a busy server or a bad line has failed.
 *
 * @template Answer
 * @param {() => Promise<Answer>} request
 */
export async function patiently(request) {
  for (let tries = 1; ; tries++) {
    try {
      return await request();
    } catch (error) {
      if (!(error instanceof HostError && error.passing) || tries === MOST_TRIES || !navigator.onLine) throw error;
      await pause(tries * REST_MS);
    }
  }
}

/**
 * @param {Blob} file
 * @param {Hints} hints
 * @param {FilePlace | null} [from]
 */
async function readPiece(file, hints, from) {
  const start = from?.offset ?? 0;
  for (let size = PIECE; ; size = Math.min(3 * size, LARGEST_PIECE)) {
    const [base64, last] = [await encode(file.slice(start, start + size)), start + size >= file.size];
    const piece = await patiently(() => host.readPiece({ ...hints, base64, from, last, lang: language }));
    if (piece.next?.offset !== start) return piece;
  }
}

/**
 * The bytes go to the host as they are, since a file may name its own encoding.
 *
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
function encode(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () => reject(new HostError("unreadable-file", 400));
    reader.readAsDataURL(blob);
  });
}

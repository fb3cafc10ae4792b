/**
 * What an export says of a game's place in the library, in tags, so that importing it gives the same library.
 *
 * @import { GameRecord, Variation } from "../../host/types.js"
 * @import { Study } from "../study/shelf.js"
 * @import { Card } from "./card.js"
 */
import { hashOf } from "../../lib/hash.js";
import { findStudy, randomName, saveStudy, studies } from "../study/shelf.js";
import { coreOf } from "./card.js";

export const LONGEST_FOLDER = 60;

/** @param {string} [name] */
export function folderName(name = "") {
  return [...name.replace(/\p{Cc}/gu, " ").trim()].slice(0, LONGEST_FOLDER).join("").trim();
}

/**
 * An analysis keeps its folder in its record, so that it follows the person too.
 *
 * @param {GameRecord} record
 */
export const folderOf = (record) => folderName(record.tags?.LibraryFolder);

/**
 * @param {GameRecord} record
 * @param {Record<string, string | undefined>} more An empty one is taken out.
 * @returns {GameRecord}
 */
export function withTags(record, more) {
  const tags = Object.entries({ ...record.tags, ...more }).filter(([name, value]) => value || !(name in more));
  return { ...record, tags: /** @type {Record<string, string>} */ (Object.fromEntries(tags)) };
}

/** @type {(record: GameRecord, card: Card) => GameRecord} */
export const labelledGame = (record, { folder, yours }) =>
  withTags(record, { LibraryFolder: folder, LibrarySeats: yours && (yours.join(" ") || "0") });

/** @param {Study} study */
export function labelledStudy({ record, id, growing, played }) {
  return withTags(record, { LibraryAnalysis: JSON.stringify({ id, growing, played }) });
}

/**
 * A record without those tags, and what they said.
 *
 * @param {GameRecord} labelled
 */
export function unlabelled(labelled) {
  const { LibrarySeats: seats, LibraryAnalysis: analysis } = labelled.tags ?? {};
  const isSeat = (/** @type {number} */ seat) => labelled.names?.[seat - 1] !== undefined;
  return {
    record: withTags(labelled, { LibraryFolder: "", LibrarySeats: "", LibraryAnalysis: "" }),
    folder: folderOf(labelled),
    yours: seats?.split(" ").map(Number).filter(isSeat),
    analysis,
  };
}

/**
 * Gives the way to put exported analyses back on the shelf, which says whether one was new. One that differs from
 * the analysis of its id is kept beside that.
 */
export function studyRestorer() {
  /** @type {Set<string> | undefined} */
  let known;
  /** @type {(record: GameRecord, analysis: string) => boolean} */
  return (record, analysis) => {
    known ??= new Set(studies().map((study) => gist(study.record)));
    const { id, growing, played } = parsed(analysis);
    const isFree = typeof id === "string" && /^[\w-]{1,40}$/.test(id) && !findStudy(id);
    if (known.has(gist(record))) return false;
    saveStudy({ id: isFree ? id : randomName(), record, growing: growing === true || undefined, played: game(played) });
    return true;
  };
}

/** @param {string} text */
function parsed(text) {
  try {
    return Object(JSON.parse(text));
  } catch {
    return {};
  }
}

/**
 * @param {any} played From a file, so it may be anything.
 * @returns {Study["played"]}
 */
function game(played) {
  const { turns, unfinished, result, winner, reason } = Object(played);
  const isText = (/** @type {unknown} */ value) => typeof value === "string";
  const fits =
    Array.isArray(turns) && turns.every(isText) && [unfinished, result, reason].every((it) => isText(it ?? ""));
  return fits && Number.isInteger(winner ?? 0) ? { turns, unfinished, result, winner, reason } : undefined;
}

/**
 * What is the same in an analysis and in its export, once that is read again.
 *
 * @param {GameRecord} record
 */
function gist(record) {
  /** @type {(line: Variation) => unknown[]} */
  const written = ({ comment = "", turns, annotations = [] }) => [
    comment.trim(),
    turns,
    annotations.map(({ turn, mark = "", comment = "", variations = [] }) => [
      [turn, mark, comment.trim()],
      variations.map(written),
    ]),
  ];
  const names = record.names?.some(Boolean) ? record.names : [];
  const tags = Object.entries(unlabelled(record).record.tags ?? {}).sort();
  return hashOf(JSON.stringify([coreOf({ ...record, names }), tags, written(record)]));
}

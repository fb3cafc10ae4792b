/**
 * A person's analyses, which follow them from device to device, and the games that they have only opened.
 *
 * @import { Notes } from "./tree.js"
 * @typedef {Notes & { id: string, changed: number, edits?: string[] }} Study `edits` names the latest changes.
 */
import { hashOf } from "../../lib/hash.js";
import { hasUnsaved, recall, recallAll, remember } from "../../lib/storage.js";
import { guessQuery } from "./guessed.js";
import { positionPath } from "./words.js";

/** Enough for a person's open tabs to outlast a reload. The library has the games themselves. */
const MOST_OPENED = 20;

/** @param {string | null | undefined} id */
export const nameOf = (id) => `studies/${id}`;

/** @param {any} study */
function isWhole(study) {
  return typeof study?.record?.game === "string" && Array.isArray(study.record.turns);
}

/**
 * Newest first.
 *
 * @param {"studies" | "opened"} [collection]
 * @returns {Study[]}
 */
export function studies(collection = "studies") {
  return Object.entries(recallAll(collection))
    .flatMap(([id, study]) => (isWhole(study) ? [{ ...study, id }] : []))
    .sort((one, other) => other.changed - one.changed);
}

/**
 * @param {string | null | undefined} id
 * @returns {Study | undefined}
 */
export function findStudy(id) {
  /** @type {any} */
  const study = recall(nameOf(id), null) ?? recall(`opened/${id}`, null);
  return isWhole(study) ? { ...study, id } : undefined;
}

/**
 * Lets the study pages find a record, which becomes an analysis only when it is changed. The same record leads to
 * that analysis from then on.
 *
 * @param {Study["record"]} record
 */
export function lend(record) {
  const id = hashOf(JSON.stringify(record));
  remember(`opened/${id}`, { record, changed: Date.now() });
  for (const older of studies("opened").slice(MOST_OPENED)) remember(`opened/${older.id}`, null);
  return { id, record };
}

/**
 * Returns the study's id. One without an id is new, unless the same record is there already.
 *
 * @param {Notes & Partial<Study>} study
 */
export function saveStudy(study) {
  const text = JSON.stringify(study.record);
  const isSame = (/** @type {Study} */ other) =>
    other.growing === study.growing && JSON.stringify(other.record) === text;
  const same = study.id === undefined ? studies().find(isSame) : undefined;
  const id = study.id ?? same?.id ?? randomName();
  remember(nameOf(id), { ...same, ...study, id, changed: Date.now() });
  return id;
}

/**
 * Whether a study would outlast the page.
 *
 * @param {string | undefined} id
 */
export function isSaved(id) {
  return !hasUnsaved(nameOf(id));
}

export function randomName() {
  return Math.random().toString(36).slice(2, 10);
}

/**
 * The analysis of a kept record, at the end of its main line or after other turns. On another device it shows the bare turns.
 *
 * @param {Pick<Study, "id" | "record">} study
 * @param {string[]} [turns]
 */
export function studyPath({ id, record }, turns = record.turns) {
  return positionPath("analysis", record.game, turns, { study: id, ...guessQuery(record) });
}

/**
 * The analyses that this browser keeps. None is ever dropped to make room for another.
 *
 * @import { Notes } from "./tree.js"
 * @typedef {Notes & { id: string, changed: number, edits?: string[] }} Study `edits` names the latest changes.
 */
import { toast } from "../../lib/controls.js";
import { t } from "../../lib/messages.js";
import { discard, hasUnsaved, hold, recall, recallAll, remember } from "../../lib/storage.js";
import { guessQuery } from "./guessed.js";
import { positionPath } from "./words.js";

/** Browsers give a site about five million bytes, and the keys to its games must always fit. */
const CHARACTERS_KEPT = 2_000_000;

/** @param {string | null | undefined} id */
export const nameOf = (id) => `studies/${id}`;

/** @param {any} study */
function isWhole(study) {
  return typeof study?.record?.game === "string" && Array.isArray(study.record.turns);
}

/** @returns {Study[]} Newest first. */
export function studies() {
  return Object.entries(recallAll("studies"))
    .flatMap(([id, study]) => (isWhole(study) ? [{ ...study, id }] : []))
    .sort((one, other) => other.changed - one.changed);
}

/**
 * @param {string | null | undefined} id
 * @returns {Study | undefined}
 */
export function findStudy(id) {
  /** @type {any} */
  const study = recall(nameOf(id), null);
  return isWhole(study) ? { ...study, id } : undefined;
}

/**
 * Returns the study's id. One without an id is new, unless the same record is there already. Where the shelf is full
 * it says so, and the study lasts until the page is closed.
 *
 * @param {Notes & Partial<Study>} study
 */
export function saveStudy(study) {
  const [all, text] = [studies(), JSON.stringify(study.record)];
  const isSame = (/** @type {Study} */ other) =>
    other.growing === study.growing && JSON.stringify(other.record) === text;
  const id = study.id ?? all.find(isSame)?.id ?? randomName();
  const before = all.find((other) => other.id === id);
  const after = { ...(study.id === undefined && before), ...study, id, changed: Date.now() };
  const size = JSON.stringify([after, all.filter((other) => other !== before && isSaved(other.id))]).length;
  const shrinks = before && isSaved(id) && text.length <= JSON.stringify(before.record).length;
  if (size <= CHARACTERS_KEPT || shrinks) remember(nameOf(id), after);
  else {
    if (isSaved(id)) toast(t("analysis.no-room"));
    hold(nameOf(id), after);
  }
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

/**
 * Gives the way to bring it back.
 *
 * @param {string} id
 */
export function forgetStudy(id) {
  const bringBack = discard([nameOf(id)]);
  for (const study of studies()) if (!isSaved(study.id)) saveStudy(study);
  return bringBack;
}

export function randomName() {
  return Math.random().toString(36).slice(2, 10);
}

/**
 * The analysis of a kept record, at the end of its main line. On another device it shows the bare turns.
 *
 * @param {Pick<Study, "id" | "record">} study
 */
export function studyPath({ id, record }) {
  return positionPath("analysis", record.game, record.turns, { study: id, ...guessQuery(record) });
}

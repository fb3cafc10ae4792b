/**
 * Keeps this device's copy of a person's progress in step with the server's. A device takes in all that it has not
 * seen before it may write, so it is the one that merges.
 *
 * `sync/revision` is the server's revision as last seen. Each item that was changed here since has a {@link Due}
 * under `sync/due/NAME`. Without a revision, every item counts as changed.
 *
 * @typedef {object} Due
 * @property {any} [base] An analysis as both sides last had it.
 * @property {string} [sent] Tells the version whose answer never came, so that it is not taken for another device's.
 *
 * @typedef {{ revision: number, items: Record<string, any> }} Progress
 * @typedef {{ read: (since: number) => Promise<Progress>, write: (body: Progress) => Promise<{ revision: number }> }} Server
 * @typedef {(base: any, ours: any, theirs: any) => unknown} MergeStudies
 */
import { hasUnsaved, hold, isOutOfReach, recall, recallAll, receive, remember, remembered } from "../lib/storage.js";

/** What follows a person from device to device. */
export const PROGRESS =
  /^((lessons|puzzles|tries|ladder|tips|helped|studies|hidden|reviews|drills|drilled)\/|settings\/name$)/;
const ITEMS_AT_ONCE = 500;
const CHARACTERS_AT_ONCE = 500_000;
const MOST_EXCHANGES = 100;

const isStudy = (/** @type {string} */ name) => name.startsWith("studies/");
const text = (/** @type {unknown} */ value) => JSON.stringify(value);
const seen = () => recall("sync/revision", 0);

/** @type {(name: string) => Due | null} */
const dueOf = (name) => recall(`sync/due/${name}`, null);

/** @type {(name: string, due: Due | null) => void} */
const setDue = (name, due) => remember(`sync/due/${name}`, due);

/** @type {(value: unknown) => string} */
function fingerprint(value) {
  const whole = text(value);
  let hash = 0;
  for (let at = 0; at < whole.length; at++) hash = (Math.imul(hash, 31) + whole.charCodeAt(at)) | 0;
  return `${whole.length}:${hash}`;
}

/**
 * @param {string} name Of an item that is about to change here.
 * @param {unknown} before
 */
export function noteChange(name, before) {
  if (!dueOf(name)) setDue(name, isStudy(name) ? { base: before } : {});
}

/**
 * Takes in the server's changes, and sends this device's. Says whether anything here changed.
 *
 * @param {Server} server
 * @param {<Result>(work: () => Result) => Result} here Runs work in the person's profile.
 * @param {() => Promise<MergeStudies>} studyMerger
 */
export async function exchange(server, here, studyMerger) {
  let hasArrived = false;
  for (let round = 0; round < MOST_EXCHANGES; round++) {
    const since = here(seen);
    const { revision, items } = await server.read(since);
    const merge = Object.keys(items).some(isStudy) ? await studyMerger() : () => null;
    // Another tab has been at it.
    if (here(seen) !== since) continue;
    if (revision < since) {
      // The server's database was put back to an earlier day.
      here(() => remember("sync/revision", null));
      continue;
    }
    const news = here(() => {
      if (since === 0) for (const name of remembered()) if (PROGRESS.test(name)) noteChange(name, null);
      for (const [name, theirs] of Object.entries(items)) hasArrived = takeIn(name, theirs, merge) || hasArrived;
      setRevision(revision);
      return gather();
    });
    if (Object.keys(news).length === 0) break;
    const stale = (/** @type {any} */ error) => (error.code === "stale-version" ? null : Promise.reject(error));
    const answer = await server.write({ revision, items: news }).catch(stale);
    if (answer && here(() => settle(news, answer.revision))) break;
  }
  return hasArrived;
}

/**
 * While the storage is full it lasts no longer than the items that came with it.
 *
 * @param {number} revision
 */
function setRevision(revision) {
  if (revision > seen()) (hasUnsaved() ? hold : remember)("sync/revision", revision);
}

/**
 * Says whether the item here changed.
 *
 * @param {string} name
 * @param {any} theirs
 * @param {MergeStudies} mergeStudies
 */
function takeIn(name, theirs, mergeStudies) {
  if (!PROGRESS.test(name)) return false;
  const ours = recall(name, null);
  // An analysis that found no room in the storage has changes too.
  const due = dueOf(name) ?? (hasUnsaved(name) ? {} : null);
  let merged = theirs;
  if (due?.sent === fingerprint(theirs) || (due?.base && text(due.base) === text(theirs))) merged = ours;
  // A change counts for more than a deletion.
  else if (due && ours !== null && theirs === null) merged = ours;
  else if (due && ours !== null && text(ours) !== text(theirs)) {
    merged = isStudy(name) ? mergeStudies(due.base, ours, theirs) : theirs === "clean" ? theirs : ours;
  }
  if (due) setDue(name, text(merged) === text(theirs) ? null : isStudy(name) ? { base: theirs } : {});
  if (text(merged) === text(ours)) return false;
  receive(name, merged);
  return true;
}

/** As many of the changed items as go into one request. Deletions come first, since they make room. */
function gather() {
  /** @type {Progress["items"]} */
  const news = {};
  // What could not be loaded must not be taken for deleted.
  const changed = Object.entries(recallAll("sync/due")).filter(([name]) => !isOutOfReach(name));
  const all = changed.map(([name, due]) => ({ name, due, value: recall(name, null) }));
  const deleted = all.filter(({ value }) => value === null);
  let size = 0;
  for (const { name, due, value } of (deleted.length > 0 ? deleted : all).slice(0, ITEMS_AT_ONCE)) {
    if (size > CHARACTERS_AT_ONCE) break;
    news[name] = value;
    size += text(value).length;
    setDue(name, { ...due, sent: fingerprint(value) });
  }
  return news;
}

/**
 * Notes what the server has stored, and says whether that was all.
 *
 * @param {Progress["items"]} sent
 * @param {number} revision
 */
function settle(sent, revision) {
  // Another tab has seen this revision already, and perhaps later ones.
  if (seen() >= revision) return false;
  for (const [name, value] of Object.entries(sent)) {
    setDue(name, text(recall(name, null)) === text(value) ? null : isStudy(name) ? { base: value } : {});
  }
  setRevision(revision);
  return Object.keys(recallAll("sync/due")).length === 0;
}

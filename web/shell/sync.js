/**
 * When a person's progress goes to the server and comes from it. replica.js says how.
 *
 * @import { MergeStudies } from "./replica.js"
 */
import { HostError } from "../host/error.js";
import { host } from "../host/index.js";
import { toast } from "../lib/controls.js";
import { pause } from "../lib/dom.js";
import { explain } from "../lib/messages.js";
import { inProfile, profile, recall, remember, remembered, whenRemembering } from "../lib/storage.js";
import { ensurePerson, hasWork, me, noteRefusal, people, storedKey } from "./person.js";
import { exchange, noteChange, PROGRESS } from "./replica.js";

/** Changes that come close together go together. */
const GATHER_MS = 500;
const AGAIN_MS = 30_000;
/** Going from page to page asks no more often than this. */
const FRESH_MS = 10_000;
const LONGEST_WAIT_MS = 1500;

/** @type {() => Promise<MergeStudies>} */
let studyMerger;
let running = Promise.resolve();
let timer = 0;
let askedAt = -Infinity;
let saidFull = false;
/** The profiles in which something was done that has yet to reach the server. */
const changed = new Set();

/** @param {typeof studyMerger} merger Loads what merges two versions of an analysis. */
export function startSync(merger) {
  studyMerger = merger;
  whenRemembering((name, before) => {
    if (!PROGRESS.test(name)) return;
    noteChange(name, before);
    changed.add(profile);
    syncIn(GATHER_MS);
  });
  // Somebody who was signed out gets a new key only by doing something.
  const hasNews = () => remembered().some((name) => name.startsWith("sync/due/"));
  for (const { profile: whose, id, token } of people()) {
    if (inProfile(whose, id ? () => Boolean(token) && hasNews() : hasWork)) changed.add(whose);
  }
  for (const event of ["online", "quadrille-person", "quadrille-key"]) addEventListener(event, syncQuietly);
  addEventListener("quadrille-page", () => performance.now() - askedAt > FRESH_MS && syncQuietly());
  document.addEventListener("visibilitychange", () => (changed.size > 0 || !document.hidden) && syncQuietly());
}

/** Settles once the other devices' progress is in, or is not worth more waiting. */
export function caughtUp() {
  return Promise.race([running, pause(LONGEST_WAIT_MS)]);
}

/** Fails if this tab's person has progress left that the server has not got. */
export function syncNow(whose = profile) {
  const done = running.then(() => syncFor(whose));
  running = done.catch(() => {});
  return done;
}

/** @param {number} milliseconds */
function syncIn(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(syncQuietly, milliseconds);
}

function syncQuietly() {
  askedAt = performance.now();
  for (const whose of new Set([profile, ...changed])) {
    syncNow(whose).catch((error) => {
      if (!(error instanceof HostError)) console.error(error);
      else if (error.passing) syncIn(AGAIN_MS);
      else if (error.code === "person-full" && !saidFull) toast(explain(error));
      saidFull ||= error.code === "person-full";
    });
  }
}

/** @param {string} whose */
async function syncFor(whose) {
  const isNeeded = changed.has(whose) && inProfile(whose, hasWork);
  const token = isNeeded ? await ensurePerson(whose) : storedKey(whose).token;
  const wasChanged = changed.delete(whose);
  if (!token) return;
  /** @type {<Result>(work: () => Result) => Result} */
  const here = (work) => {
    // They may have been taken off the device meanwhile.
    if (storedKey(whose).token !== token) throw new HostError("bad-token", 409);
    return inProfile(whose, work);
  };
  const server = {
    read: (/** @type {number} */ since) => host.progress(token, since),
    write: (/** @type {import("../host/types.js").Progress} */ body) => host.saveProgress(token, body),
  };
  try {
    const hasArrived = await exchange(server, here, studyMerger);
    if (storedKey(whose).refused) remember(`people/${whose}`, { ...storedKey(whose), refused: undefined });
    if (hasArrived && whose === profile) dispatchEvent(new Event("quadrille-progress"));
    const { name } = me(whose);
    if (name === here(() => recall("sync/name", ""))) return;
    // Somebody whom the host has barred keeps the name that they have there.
    await host.renameMe(token, name).catch((error) => error.code === "barred" || Promise.reject(error));
    here(() => remember("sync/name", name));
  } catch (error) {
    if (wasChanged) changed.add(whose);
    if (!noteRefusal(error, whose, token)) throw error;
  }
}

/**
 * What this browser remembers. Every name carries the format's version; a later format must still read these.
 * Where storage is full or switched off, values last until the page is closed.
 *
 * Tabs cannot lock the storage, and see each other's writes late. So a collection is never one value, which two
 * tabs would each write back without the other's addition: every item has a name of its own, `COLLECTION/ID`.
 *
 * Each person on the device has a *profile* of their own names, and each tab uses one. The first profile is "".
 */
import { eraseDatabase, libraryName } from "./database.js";
import { forgetTexts, isBulky, makeRoom, removeText, textAt } from "./overflow.js";
import { itemsOf, WHOLE_COLLECTIONS } from "./upgrade.js";

export { loadOverflow } from "./overflow.js";

const PREFIX = "quadrille.v1.";
/** These are the same in every profile. */
const OF_THE_DEVICE = /^(people\/|profile$|settings\/(theme|language|sound)$)/;
/** These speak of a library that only this device has, or are copies of its games. */
export const OF_THE_LIBRARY = /^(library|opened)\//;

/** @type {Map<string, string>} By key: what the storage has refused. */
const refused = new Map();
/** @type {Map<string, string>} By key: what is not meant to outlast the page. */
const held = new Map();
let [isMakingRoom, saidFull] = [false, false];

/** @param {string} key */
const unsavedAt = (key) => held.get(key) ?? refused.get(key);

/** The profile that this tab uses. */
export let profile = "";

/** @type {(name: string, before: unknown) => void} */
let remembering = () => {};

/** @param {string} name */
const keyOf = (name) => PREFIX + (profile && !OF_THE_DEVICE.test(name) ? `@${profile}/` : "") + name;

/**
 * The name that a key of the browser's storage has in this profile, if any.
 *
 * @param {string | null} key
 */
function nameOf(key) {
  const name = key?.slice(PREFIX.length).replace(/^@\w+\//, "");
  return name !== undefined && keyOf(name) === key ? name : undefined;
}

/**
 * Makes this tab use a profile, also after a reload. New tabs begin with it too.
 *
 * @param {string} chosen
 */
export function useProfile(chosen) {
  profile = chosen;
  if (recall("profile", "") !== chosen) remember("profile", chosen);
  try {
    sessionStorage.setItem(`${PREFIX}profile`, chosen);
  } catch {
    // Storage is switched off.
  }
}

/**
 * Does some work, which must not pause, in any profile.
 *
 * @template Result
 * @param {string} other
 * @param {() => Result} work
 */
export function inProfile(other, work) {
  const own = profile;
  profile = other;
  try {
    return work();
  } finally {
    profile = own;
  }
}

/** Forgets all that is this profile's own. */
export function clearProfile() {
  for (const name of remembered()) if (!OF_THE_DEVICE.test(name)) write(name, null);
  const whose = profile;
  forgetTexts((key) => inProfile(whose, () => nameOf(key)) !== undefined);
  eraseDatabase(libraryName(whose));
}

/** @param {typeof remembering} listener Told of each value that this tab is about to remember or forget. */
export function whenRemembering(listener) {
  remembering = listener;
}

/**
 * @template Value
 * @param {string} name
 * @param {Value} fallback Also stands in for a value that is damaged or of another type.
 * @returns {Value}
 */
export function recall(name, fallback) {
  try {
    const value = JSON.parse(unsavedAt(keyOf(name)) ?? textAt(keyOf(name)) ?? "null");
    const fits = typeof value === typeof fallback && Array.isArray(value) === Array.isArray(fallback);
    return value !== null && (fits || fallback === null) ? value : fallback;
  } catch {
    return fallback;
  }
}

/**
 * A collection's items, by their ids.
 *
 * @param {string} collection
 * @returns {Record<string, any>}
 */
export function recallAll(collection) {
  const names = allNames().filter((name) => name.startsWith(`${collection}/`));
  return Object.fromEntries(names.map((name) => [name.slice(collection.length + 1), recall(name, null)]));
}

/**
 * Whether something would be lost if the page were closed.
 *
 * @param {string} [name] Asks about this value only.
 */
export function hasUnsaved(name) {
  return [...refused].some(([key, text]) => text !== "null" && (name === undefined || key === keyOf(name)));
}

/**
 * Whether a value is stored but could not be loaded, so that it only seems to be gone.
 *
 * @param {string} name
 */
export function isOutOfReach(name) {
  try {
    return (unsavedAt(keyOf(name)) ?? textAt(keyOf(name))) === undefined;
  } catch {
    return false;
  }
}

/** The name of everything that is remembered, but for who uses the device. */
export function remembered() {
  return allNames().filter((name) => !/^(people\/|profile$)/.test(name));
}

function allNames() {
  const keys = new Set([...refused.keys(), ...held.keys()]);
  try {
    for (const key of Object.keys(localStorage)) keys.add(key);
  } catch {
    // Storage is switched off.
  }
  return [...keys].flatMap((key) => (unsavedAt(key) === "null" ? [] : (nameOf(key) ?? [])));
}

/**
 * @param {string} name
 * @param {unknown} value `null` forgets it.
 */
export function remember(name, value) {
  remembering(name, recall(name, null));
  write(name, value);
}

/**
 * Remembers a value that has come from another device, and tells this tab as another tab's change would.
 *
 * @param {string} name
 * @param {unknown} value
 */
export function receive(name, value) {
  write(name, value);
  announce(keyOf(name));
}

/** @param {string} key */
function announce(key) {
  queueMicrotask(() => dispatchEvent(Object.assign(new Event("storage"), { key })));
}

/** @type {typeof remember} */
function write(name, value) {
  const key = keyOf(name);
  held.delete(key);
  store(key, JSON.stringify(value));
  if (isMakingRoom || !(isBulky(key) || refused.size > 0)) return;
  isMakingRoom = true;
  setTimeout(retryWithRoom);
}

/** @type {(key: string, text: string) => void} */
function store(key, text) {
  try {
    if (text === "null") removeText(key);
    else localStorage.setItem(key, text);
    refused.delete(key);
  } catch {
    refused.set(key, text);
  }
}

async function retryWithRoom() {
  const waiting = [...refused.keys()];
  await makeRoom(refused).catch(() => {});
  for (const [key, text] of [...refused]) store(key, text);
  for (const key of waiting) if (isBulky(key) && !refused.has(key)) announce(key);
  isMakingRoom = [...refused.keys()].some((key) => !waiting.includes(key));
  if (isMakingRoom) return retryWithRoom();
  if (refused.size > 0 && !saidFull) dispatchEvent(new Event("quadrille-storage-failed"));
  saidFull = refused.size > 0;
}

/**
 * Remembers a value only until the page is closed.
 *
 * @param {string} name
 * @param {unknown} value
 */
export function hold(name, value) {
  held.set(keyOf(name), JSON.stringify(value));
}

/**
 * Forgets values, and gives the way to bring them back.
 *
 * @param {string[]} names
 */
export function discard(names) {
  const values = names.map((name) => recall(name, null));
  for (const name of names) remember(name, null);
  return () => {
    for (const [index, name] of names.entries()) remember(name, recall(name, null) ?? values[index]);
  };
}

/**
 * Adds a value from elsewhere, such as a backup. Nothing here is lost by it.
 *
 * @param {string} whole
 * @param {unknown} value
 */
export function absorb(whole, value) {
  for (const [name, theirs] of itemsOf(whole, value)) {
    if (/^(@|people\/|profile$)/.test(name) || OF_THE_LIBRARY.test(name)) continue;
    if (name.startsWith("studies/")) absorbStudy(name, theirs);
    else if (recall(name, null) === null || theirs === "clean") remember(name, theirs);
  }
}

/**
 * An analysis that differs from the one here is kept beside it, as `ID-NUMBER`.
 *
 * @param {string} name
 * @param {any} theirs
 */
function absorbStudy(name, theirs) {
  const [root] = name.split("-");
  const kin = remembered().filter((other) => other.split("-")[0] === root);
  const text = (/** @type {any} */ study) => JSON.stringify(study?.record);
  if (kin.some((other) => text(recall(other, null)) === text(theirs))) return;
  let free = name;
  for (let number = 2; kin.includes(free); number++) free = `${root}-${number}`;
  remember(free, theirs);
}

/**
 * Listens for another tab's changes of a value.
 *
 * @param {string} name
 * @param {() => void} listener
 * @param {AbortSignal} signal
 */
export function whenChanged(name, listener, signal) {
  addEventListener("storage", ({ key }) => key === keyOf(name) && listener(), { signal });
}

for (const name of WHOLE_COLLECTIONS) {
  const whole = recall(name, null);
  if (whole === null) continue;
  absorb(name, whole);
  if (!hasUnsaved()) remember(name, null);
}

try {
  useProfile(sessionStorage.getItem(`${PREFIX}profile`) ?? recall("profile", ""));
} catch {
  // Storage is switched off.
}

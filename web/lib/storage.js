/**
 * What this browser remembers. Every name carries the format's version; a later format must still read these.
 * Where storage is full or switched off, values last until the page is closed.
 *
 * Tabs cannot lock the storage, and see each other's writes late. So a collection is never one value, which two
 * tabs would each write back without the other's addition: every item has a name of its own, `COLLECTION/ID`.
 */
import { itemsOf, WHOLE_COLLECTIONS } from "./upgrade.js";

const PREFIX = "quadrille.v1.";

/** @type {Map<string, string>} */
const unsaved = new Map();

/**
 * @template Value
 * @param {string} name
 * @param {Value} fallback Also stands in for a value that is damaged or of another type.
 * @returns {Value}
 */
export function recall(name, fallback) {
  try {
    const value = JSON.parse(unsaved.get(name) ?? localStorage.getItem(PREFIX + name) ?? "null");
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
  const names = remembered().filter((name) => name.startsWith(`${collection}/`));
  return Object.fromEntries(names.map((name) => [name.slice(collection.length + 1), recall(name, null)]));
}

/**
 * Whether something would be lost if the page were closed.
 *
 * @param {string} [name] Asks about this value only.
 */
export function hasUnsaved(name) {
  return [...unsaved].some(([held, text]) => text !== "null" && held === (name ?? held));
}

/** The name of everything that is remembered. */
export function remembered() {
  const names = new Set(unsaved.keys());
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) names.add(key.slice(PREFIX.length));
  } catch {
    // Storage is switched off.
  }
  return [...names].filter((name) => unsaved.get(name) !== "null");
}

/**
 * @param {string} name
 * @param {unknown} value `null` forgets it.
 */
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    if (unsaved.size === 0) dispatchEvent(new Event("quadrille-storage-failed"));
    hold(name, value);
  }
}

/**
 * Remembers a value only until the page is closed.
 *
 * @param {string} name
 * @param {unknown} value
 */
export function hold(name, value) {
  unsaved.set(name, JSON.stringify(value));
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
    if (name.startsWith("studies/")) absorbStudy(name, theirs);
    else if (recall(name, null) === null || (name.startsWith("puzzles/") && theirs === "clean")) remember(name, theirs);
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
  addEventListener("storage", ({ key }) => key === PREFIX + name && listener(), { signal });
}

for (const name of WHOLE_COLLECTIONS) {
  const whole = recall(name, null);
  if (whole === null) continue;
  absorb(name, whole);
  if (!hasUnsaved()) remember(name, null);
}

/**
 * What this browser remembers. Every name carries the format's version; a later format must still read these.
 * Where storage is full or switched off, values last until the page is closed.
 */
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

/** Whether something would be lost if the page were closed. */
export function hasUnsaved() {
  return [...unsaved.values()].some((text) => text !== "null");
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
  const text = JSON.stringify(value);
  try {
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, text);
    unsaved.delete(name);
  } catch {
    if (unsaved.size === 0) dispatchEvent(new Event("quadrille-storage-failed"));
    unsaved.set(name, text);
  }
}

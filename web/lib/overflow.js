/**
 * A site's local storage holds about five million bytes, and the keys to its games must always fit. So analyses that
 * outgrow a share of it move to IndexedDB, and leave a stub in their place. A change is still written to the local
 * storage first, since only that outlasts a page which is being closed.
 *
 * @typedef {{ key: string, stub: string, text: string }} Moved
 */
import { answerTo, Database } from "./database.js";

const BULKY = /(\.|\/)(studies|opened)\//;
const CHARACTERS_KEPT = 1_000_000;
/** `@TIME.RANDOM`, as no JSON starts. One with `!` after it stands for another text than the one that it replaced. */
const STUB = /^@\d+\./;
const STUB_LENGTH = 32;
/** A text that has no stub so long after it was moved will never get one. */
const MOVING_MS = 60_000;

const database = new Database("quadrille.overflow", (made) =>
  made.createObjectStore("texts", { keyPath: ["key", "stub"] }),
);

/** @type {Map<string, Moved>} By key. */
const moved = new Map();

/** @param {string} key */
export const isBulky = (key) => BULKY.test(key);

/** @param {string | null} text */
const isStub = (text) => STUB.test(text ?? "");

const bulkyKeys = () => Object.keys(localStorage).filter(isBulky);

/**
 * What is stored under a key. It is undefined if it has moved and could not be loaded.
 *
 * @param {string} key
 */
export function textAt(key) {
  const text = localStorage.getItem(key);
  return isStub(text) ? [moved.get(key)].find((known) => known?.stub === text)?.text : text;
}

/** @param {string} key */
export function removeText(key) {
  const hasMoved = moved.delete(key);
  localStorage.removeItem(key);
  if (hasMoved) forgetTexts((other) => other === key);
}

/** Loads the texts that have moved, if there are any. */
export async function loadOverflow() {
  try {
    if (!bulkyKeys().some((key) => isStub(localStorage.getItem(key)))) return;
    const all = await database.run("readonly", (transaction) => answerTo(transaction.objectStore("texts").getAll()));
    for (const entry of all) if (localStorage.getItem(entry.key) === entry.stub) moved.set(entry.key, entry);
    forgetTexts((_, stub) => Date.now() - Number.parseInt(stub.slice(1), 10) > MOVING_MS);
  } catch {
    // They stay where they are, for the next visit.
  }
}

/**
 * Deletes some of the texts that have no stub.
 *
 * @param {(key: string, stub: string) => boolean} isMeant
 */
export function forgetTexts(isMeant) {
  const forget = async (/** @type {IDBTransaction} */ transaction) => {
    const texts = transaction.objectStore("texts");
    for (const [key, stub] of /** @type {string[][]} */ (await answerTo(texts.getAllKeys()))) {
      if (isMeant(key, stub) && localStorage.getItem(key) !== stub) texts.delete([key, stub]);
    }
  };
  database.run("readwrite", forget).catch(() => {});
}

/**
 * Moves the bulky texts out if they have outgrown their share, or if any value has found no room.
 *
 * @param {Map<string, string>} homeless By key. Those that are moved are taken out of it.
 */
export async function makeRoom(homeless) {
  const current = (/** @type {string} */ key) => homeless.get(key) ?? localStorage.getItem(key) ?? "";
  const keys = new Set([...bulkyKeys(), ...[...homeless.keys()].filter(isBulky)]);
  const started = Date.now();
  const stub = `@${started}.${Math.random().toString(36).slice(2, 8)}`;
  const entries = [...keys]
    .map((key) => ({ key, stub: homeless.has(key) ? `${stub}!` : stub, text: current(key) }))
    .filter(({ text }) => text.length > STUB_LENGTH);
  const size = entries.reduce((sum, { text }) => sum + text.length, 0);
  if (size <= (homeless.size > 0 ? 0 : CHARACTERS_KEPT)) return;
  await database.run("readwrite", (transaction) => {
    for (const entry of entries) transaction.objectStore("texts").put(entry);
  });
  if (Date.now() - started > MOVING_MS / 2) return;
  try {
    for (const entry of entries.filter(({ key, text }) => current(key) === text)) {
      localStorage.setItem(entry.key, entry.stub);
      moved.set(entry.key, entry);
      homeless.delete(entry.key);
    }
  } finally {
    forgetTexts((_, other) => other.startsWith(stub));
  }
}

globalThis.addEventListener?.("storage", async ({ key, oldValue, newValue: stub }) => {
  if (!key || !stub || !isStub(stub)) return;
  if (oldValue && !stub.endsWith("!") && !isStub(oldValue)) moved.set(key, { key, stub, text: oldValue });
  else {
    const load = (/** @type {IDBTransaction} */ transaction) =>
      answerTo(transaction.objectStore("texts").get([key, stub]));
    const entry = await database.run("readonly", load).catch(() => undefined);
    if (entry?.stub !== localStorage.getItem(key)) return;
    moved.set(key, entry);
    dispatchEvent(Object.assign(new Event("storage"), { key }));
  }
});
// A page that was frozen has heard of no moves.
globalThis.addEventListener?.("pageshow", ({ persisted }) => persisted && loadOverflow());

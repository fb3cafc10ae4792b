/**
 * The tokens that this browser holds, newest first.
 *
 * @typedef {"games" | "rooms"} Ring
 * @typedef {{ id: string, token: string, done?: boolean, player?: number, visited?: string }} Entry
 *   `done` keeps it off the home page. In a room, `visited` is the latest game that its `player` was taken to.
 */
import { recall, remember } from "./storage.js";

const DONE_KEPT = 200;

/**
 * @param {Ring} ring
 * @returns {Entry[]}
 */
export function keys(ring) {
  return recall(ring, /** @type {Entry[]} */ ([])).filter((entry) => typeof entry?.id === "string");
}

/**
 * @param {Ring} ring
 * @param {string | null} id
 */
export function findKey(ring, id) {
  return keys(ring).find((entry) => entry.id === id);
}

/**
 * Adds an entry or changes it, and makes it the newest. Only entries that are done are ever dropped.
 *
 * @param {Ring} ring
 * @param {Entry} entry
 */
export function keepKey(ring, entry) {
  const all = [{ ...findKey(ring, entry.id), ...entry }, ...keys(ring).filter(({ id }) => id !== entry.id)];
  const dropped = new Set(all.filter(({ done }) => done).slice(DONE_KEPT));
  remember(
    ring,
    all.filter((kept) => !dropped.has(kept)),
  );
}

/**
 * The token to join with. It is made and kept before the request, so that a lost answer loses no seat.
 *
 * @param {Ring} ring
 * @param {string} id
 */
export function joiningKey(ring, id) {
  const bytes = crypto.getRandomValues(new Uint8Array(20));
  const token = findKey(ring, id)?.token ?? Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  keepKey(ring, { id, token, done: false });
  return { id, token };
}

/**
 * The tokens that this browser holds. It may hold several for one game or room, as on a shared tablet;
 * each tab acts for one of them.
 *
 * @typedef {"games" | "rooms"} Ring
 *
 * @typedef {object} Entry
 * @property {string} id Of the game or room.
 * @property {string} token
 * @property {number} [used] When it was last kept.
 * @property {boolean} [done] There is nothing to go back to.
 * @property {boolean} [hidden] It was taken off the home page's list.
 * @property {boolean} [joining] Not known to have a place yet.
 * @property {number} [player] In a room, whose token it is.
 * @property {string} [visited] In a room, the latest game that its player was taken to.
 */
import { discard, recall, recallAll, remember } from "../lib/storage.js";

const DONE_KEPT = 200;

/** @type {Ring[]} */
export const RINGS = ["rooms", "games"];

/** @type {string | undefined} The token that this tab acts for. Empty for somebody who has none. */
export let acting;

/** @param {string | undefined} token */
export function actAs(token) {
  acting = token;
}

/** @type {(ring: Ring, entry: Entry) => string} */
const nameOf = (ring, { id, token }) => `${ring}/${id}.${token}`;

/**
 * Newest first.
 *
 * @param {Ring} ring
 * @param {string | null} [id] Only those of this game or room.
 * @returns {Entry[]}
 */
export function keys(ring, id) {
  return Object.values(recallAll(ring))
    .filter((entry) => typeof entry?.id === "string" && (id === undefined || entry.id === id))
    .sort((one, other) => other.used - one.used);
}

/**
 * The key of whoever plays in this tab, or else the newest.
 *
 * @param {Ring} ring
 * @param {string | null} id
 */
export function findKey(ring, id) {
  const held = acting === "" ? [] : keys(ring, id);
  return held.find(({ token }) => token === acting) ?? held.at(0);
}

/**
 * Adds an entry or changes it, and makes it the newest. Only entries that are done are ever dropped.
 *
 * @param {Ring} ring
 * @param {Entry} entry
 */
export function keepKey(ring, entry) {
  const all = keys(ring);
  const used = Math.max(Date.now(), (all[0]?.used ?? 0) + 1);
  for (const old of all.filter(({ done }) => done).slice(DONE_KEPT)) remember(nameOf(ring, old), null);
  amendKey(ring, { hidden: undefined, joining: undefined, ...entry, used });
}

/**
 * Changes the given fields of an entry, and leaves its place in the order.
 *
 * @param {Ring} ring
 * @param {Entry} entry
 */
export function amendKey(ring, entry) {
  remember(nameOf(ring, entry), { ...recall(nameOf(ring, entry), {}), ...entry });
}

/**
 * Takes keys off this browser, and gives the way to bring them back.
 *
 * @param {(entry: Entry) => boolean} unwanted
 */
export function forgetKeys(unwanted) {
  return discard(RINGS.flatMap((ring) => keys(ring).flatMap((entry) => (unwanted(entry) ? nameOf(ring, entry) : []))));
}

/**
 * The token to join with. It is made and kept before the request, so that a lost answer loses no seat.
 *
 * @param {Ring} ring
 * @param {string} id
 */
export function joiningKey(ring, id) {
  const bytes = crypto.getRandomValues(new Uint8Array(20));
  const fresh = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const token = keys(ring, id).find((entry) => entry.joining && entry.token === acting)?.token ?? fresh;
  keepKey(ring, { id, token, joining: true });
  actAs(token);
  return { id, token };
}

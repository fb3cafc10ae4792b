/**
 * Everything that this browser remembers of one person, as one file. Their library has its own export.
 *
 * @import { Saved } from "../../host/offline/games.js"
 */
import { HostError } from "../../host/error.js";
import { newId, saved, storedIds } from "../../host/offline/games.js";
import { absorb, OF_THE_LIBRARY, recall, remember, remembered } from "../../lib/storage.js";

const FORMAT = "quadrille-backup";
const VERSION = 1;
/** Several times what a browser's storage holds. */
const LARGEST_FILE = 20 << 20;

export function backup() {
  const names = remembered().filter((name) => !name.startsWith("listed.") && !OF_THE_LIBRARY.test(name));
  const values = Object.fromEntries(names.map((name) => [name, recall(name, null)]));
  return new Blob([JSON.stringify({ format: FORMAT, version: VERSION, values })], { type: "application/json" });
}

/**
 * Adds what a backup has and this browser lacks. Nothing is lost by it, from either side.
 *
 * @param {Blob} file
 * @returns {Promise<{ count: number, forks: number }>} How many games were added or brought forward, and how many of
 *   those went another way here.
 */
export async function restore(file) {
  const refuse = () => new HostError("bad-backup", 422);
  if (file.size > LARGEST_FILE) throw refuse();
  const { format, version, values } = Object(await new Response(file).json().catch(() => null));
  if (format !== FORMAT || typeof values !== "object" || values === null || Array.isArray(values)) throw refuse();
  if (version !== VERSION) throw new HostError("newer-backup", 422);

  const here = new Map(storedIds().map((id) => [id, saved(id)]));
  /** @type {Map<string, { id: string, adds: boolean, forks?: boolean }>} By their ids in the backup. */
  const places = new Map();
  for (const [name, theirs] of Object.entries(values)) {
    const id = name.match(/^game\.(\w+)$/)?.[1];
    if (!/^(games?|clock|unsent|listed)([./]|$)/.test(name)) absorb(name, theirs);
    if (!id || !Array.isArray(theirs?.events) || theirs.events.length === 0) continue;
    const place = placeFor(id, theirs, here);
    places.set(id, place);
    const root = rootOf(id, theirs);
    if (place.adds) here.set(place.id, { ...theirs, fork_of: root === place.id ? undefined : root });
  }

  const added = [...places].filter(([, { adds }]) => adds);
  for (const [theirId, { id }] of added) {
    const game = /** @type {Saved} */ (here.get(id));
    const events = game.events.map((event) =>
      event?.type === "rematch" ? { ...event, id: places.get(event.id ?? "")?.id ?? event.id } : event,
    );
    remember(`game.${id}`, { ...game, events });
    remember(`clock.${id}`, values[`clock.${theirId}`] ?? null);
    remember(`listed.${id}`, null);
  }
  return { count: added.length, forks: added.filter(([, { forks }]) => forks).length };
}

/**
 * Where a backup's game belongs: over an earlier state of itself, or else beside the games that are here.
 *
 * @param {string} id
 * @param {Saved} theirs
 * @param {Map<string, Saved>} here
 */
function placeFor(id, theirs, here) {
  const kin = [...here].filter(([other, ours]) => rootOf(other, ours) === rootOf(id, theirs));
  const [later] = kin.find(([, ours]) => continues(ours, theirs)) ?? [];
  const [earlier] = kin.find(([, ours]) => continues(theirs, ours)) ?? [];
  // The same game may have gained only a rematch.
  if (later)
    return {
      id: later,
      adds: later === earlier && theirs.events.length > recall(`game.${later}`, theirs).events.length,
    };
  if (earlier) return { id: earlier, adds: true };
  return { id: here.has(id) ? newId() : id, adds: true, forks: kin.length > 0 };
}

/** @type {(id: string, game: Saved) => string} */
const rootOf = (id, game) => game.fork_of ?? id;

/**
 * Whether one copy of a game has all the events of another. Where its rematch is kept differs from device to device.
 *
 * @param {Saved} later
 * @param {Saved} earlier
 */
function continues(later, earlier) {
  const [all, known] = [later, earlier].map(({ events }) => events.filter((event) => event?.type !== "rematch"));
  return JSON.stringify(all.slice(0, known.length)) === JSON.stringify(known);
}

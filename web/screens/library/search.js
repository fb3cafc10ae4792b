/**
 * Which entries a search finds.
 *
 * @import { Entry } from "./entries.js"
 * @typedef {object} Search Each part may be empty.
 * @property {string} player A whole name if somebody has it, else any part of one.
 * @property {string} result One of {@link RESULTS}.
 * @property {string} from The first day.
 * @property {string} to
 * @property {string} in `own`, `analyses`, `loose`, or `/` and a folder's name.
 */
import { folded, plyOf } from "./card.js";

/** @type {Record<string, (winner: number | null, seats: number[]) => boolean>} `seats` are the player's. */
export const RESULTS = {
  won: (winner, seats) => seats.length === 1 && winner === seats[0],
  lost: (winner, seats) => Boolean(winner) && seats.length > 0 && !seats.includes(winner ?? 0),
  first: (winner) => winner === 1,
  second: (winner) => winner === 2,
  drawn: (winner) => winner === 0,
  open: (winner) => winner === null,
};

/** @type {Record<string, (entry: Entry) => boolean>} */
export const SHELVES = {
  own: ({ yours }) => yours !== undefined,
  analyses: (entry) => "study" in entry,
  loose: ({ folder }) => folder === "",
};

/**
 * The name that a search means, if it is somebody's whole name.
 *
 * @param {Entry[]} entries
 * @param {string} typed
 */
export function wholeName(entries, typed) {
  const wanted = folded(typed);
  const isIt = (/** @type {string} */ name) => folded(name) === wanted;
  return wanted ? entries.find(({ names }) => names.some(isIt))?.names.find(isIt) : undefined;
}

/**
 * Newest first.
 *
 * @param {Entry[]} entries
 * @param {Search} search
 */
export function found(entries, search) {
  const [player, isWhole] = [folded(search.player), wholeName(entries, search.player)];
  const fits = (/** @type {string} */ name) => (isWhole ? folded(name) === player : folded(name).includes(player));
  /** @param {Entry} entry */
  const isFound = (entry) => {
    const { names, yours = [], winner, date, folder } = entry;
    const seats = player ? names.flatMap((name, index) => (fits(name) ? index + 1 : [])) : yours;
    return (
      (!player || seats.length > 0) &&
      (RESULTS[search.result]?.(winner, seats) ?? true) &&
      (!search.from || (date !== "" && date >= search.from.slice(0, date.length))) &&
      (!search.to || (date !== "" && date <= search.to)) &&
      (search.in.startsWith("/") ? folder === search.in.slice(1) : (SHELVES[search.in]?.(entry) ?? true))
    );
  };
  const timed = entries.filter(isFound).map((entry) => ({ entry, time: timeOf(entry) }));
  return timed
    .reverse()
    .sort((one, other) => other.time - one.time)
    .map(({ entry }) => entry);
}

/** @param {Entry} entry */
function timeOf(entry) {
  return "study" in entry ? entry.study.changed : Date.parse(entry.date) || entry.added;
}

/**
 * The entries whose main line has a position or its mirror image, each with the ply at which it does.
 *
 * @param {Entry[]} entries
 * @param {number[]} wanted The keys of the two.
 * @param {Map<string, number[]>} keysOfAnalyses By their entries' `key`.
 */
export function through(entries, wanted, keysOfAnalyses) {
  /** @type {Map<Entry, number>} */
  const plies = new Map();
  for (const entry of entries) {
    const keys = "study" in entry ? (keysOfAnalyses.get(entry.key) ?? []) : entry.keys;
    const ply = plyOf({ keys, guessed: entry.guessed }, wanted);
    if (ply >= 0) plies.set(entry, ply);
  }
  return plies;
}

/**
 * The library's games, for the pages that study them. Analyses are not among them.
 *
 * @import { Card } from "./card.js"
 * @typedef {{ player?: string, mine?: boolean }} Whose A whole name in any case, or the person's own seats.
 */
import { folded, plyOf } from "./card.js";
import { libraryOf } from "./store.js";

export { turnsIn } from "./card.js";
export { whenLibraryChanges } from "./store.js";

/**
 * The games whose main line has a position or its mirror image, each with the turn that was played there.
 *
 * @param {number[]} keys Of the two.
 */
export async function gamesAt(keys) {
  return (await libraryOf().cards()).flatMap((card) => {
    const ply = plyOf(card, keys);
    if (ply < 0) return [];
    const { id, names, ratings, winner, result, date, yours } = card;
    /** @type {string | undefined} */
    const turn = ply < card.plies ? card.turns.split(" ", ply + 1)[ply] : undefined;
    return { id, ply, mirrored: card.keys[ply] !== keys[0], turn, names, ratings, winner, result, date, yours };
  });
}

/**
 * @param {Pick<Card, "names" | "yours">} card
 * @param {Whose} whose
 */
export function seatsOf({ names, yours = [] }, { player = "", mine }) {
  return mine ? yours : names.flatMap((name, index) => (name && folded(name) === folded(player) ? index + 1 : []));
}

/**
 * Newest first.
 *
 * @param {Whose} whose
 */
export async function gamesOf(whose) {
  const theirs = (await libraryOf().cards()).filter((card) => seatsOf(card, whose).length > 0);
  return theirs.sort((one, other) => other.date.localeCompare(one.date) || other.id - one.id);
}

/** Those with the most games first. */
export async function players() {
  /** @type {Map<string, { name: string, games: number }>} */
  const found = new Map();
  for (const { names } of await libraryOf().cards()) {
    for (const [key, name] of new Map(names.filter(Boolean).map((name) => [folded(name), name]))) {
      const player = found.get(key) ?? { name, games: 0 };
      player.games++;
      found.set(key, player);
    }
  }
  return [...found.values()].sort((one, other) => other.games - one.games);
}

/** @param {number} id */
export async function recordOf(id) {
  const [record] = await libraryOf().records([id]);
  return record;
}

/**
 * The address that opens a game on the analysis board.
 *
 * @param {number} id
 * @param {number} [ply] After so many turns, and not at its end.
 */
export function gamePath(id, ply) {
  return `library/${id}${ply === undefined ? "" : `?ply=${ply}`}`;
}

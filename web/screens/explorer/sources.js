/**
 * The explorer's three sources of games, behind one shape.
 *
 * @import { Position } from "../../host/server.js"
 * @import { ExampleGame, ExploredTurn, TurnCount } from "../../host/types.js"
 * @import { Filter, SourceName } from "./choice.js"
 *
 * @typedef {object} Example
 * @property {string[]} names
 * @property {(number | null)[]} [ratings]
 * @property {string} [date]
 * @property {number | null} winner 0 in a draw, and null in an unfinished game.
 * @property {boolean} mirrored
 * @property {() => string} path Of that game on the analysis board, at the position.
 *
 * @typedef {object} Findings
 * @property {ExploredTurn[]} lines
 * @property {string} note What there is to say besides, or instead.
 * @property {(turn: string) => Promise<Example[]>} examples
 * @property {string} [more] The address of all of the games.
 */
import { host } from "../../host/index.js";
import { t } from "../../lib/messages.js";
import { gamePath, gamesAt, seatsOf } from "../library/games.js";
import { lend } from "../study/shelf.js";
import { positionPath } from "../study/words.js";

const MOST_EXAMPLES = 8;
/** The host's limit. */
const MOST_COUNTS = 20_000;

/** @type {Record<SourceName, (position: Position, filter: Filter) => Promise<Findings>>} */
export const SOURCES = {
  async book({ game, turns }) {
    const { lines, depth } = await host.exploreBook({ game, turns });
    const why = depth === 0 ? t("explorer.no-book") : t("explorer.out-of-book");
    const examples = async (/** @type {string} */ examples) =>
      (await host.exploreBook({ game, turns, examples })).examples.map((example) => lent(game, example));
    return { lines, note: lines.length > 0 ? "" : why, examples };
  },

  async server({ game, turns }, filter) {
    const { lines, limited } = await host.exploreServed({ game, turns, ...filter });
    const examples = async (/** @type {string} */ examples) =>
      (await host.exploreServed({ game, turns, ...filter, examples })).examples.map((example) => lent(game, example));
    return { lines, note: lines.length === 0 ? t("explorer.none") : limited ? t("explorer.latest") : "", examples };
  },

  async library({ game, turns, keys }, filter) {
    const visits = (await gamesAt(keys)).filter((visit) => visit.turn !== undefined && admits(filter, visit));
    const groups = grouped(visits);
    const counts = groups.slice(0, MOST_COUNTS).map(countOf);
    const { lines, parts } =
      counts.length > 0 ? await host.sumExplored({ game, turns, counts }) : { lines: [], parts: [] };
    const examples = async (/** @type {string} */ turn) => {
      const theirs = parts[lines.findIndex((line) => line.turn === turn)].flatMap((place) => groups[place]);
      theirs.sort((one, other) => ratingOf(other) - ratingOf(one) || other.date.localeCompare(one.date));
      return theirs.slice(0, MOST_EXAMPLES).map((visit) => ({ ...visit, path: () => gamePath(visit.id, visit.ply) }));
    };
    const note = lines.length === 0 ? t("explorer.none") : groups.length > MOST_COUNTS ? t("explorer.commonest") : "";
    return { lines, note, examples, more: positionPath("library", game, turns) };
  },
};

/** @typedef {Awaited<ReturnType<typeof gamesAt>>[number]} Visit */

/**
 * The average of a game's players, or 0 unless all of them are rated.
 *
 * @param {Visit} visit
 */
function ratingOf({ ratings }) {
  const known = ratings.flatMap((rating) => rating || []);
  const sum = known.reduce((sum, rating) => sum + rating, 0);
  return sum > 0 && known.length === ratings.length ? Math.floor(sum / known.length) : 0;
}

/**
 * @param {Filter} filter
 * @param {Visit} visit
 */
function admits({ player, mine, seat, min_rating: least, max_rating: most }, visit) {
  if ((player || mine) && !seatsOf(visit, { player, mine }).some((own) => own === (seat ?? own))) return false;
  if (!least && !most) return true;
  const rating = ratingOf(visit);
  return rating >= (least ?? 1) && rating <= (most ?? Infinity);
}

/**
 * Games that went on and ended alike, the largest group first.
 *
 * @param {Visit[]} visits
 */
function grouped(visits) {
  /** @type {Map<string, Visit[]>} */
  const groups = new Map();
  for (const visit of visits) {
    const likeness = `${visit.turn} ${visit.mirrored} ${visit.winner}`;
    if (!groups.has(likeness)) groups.set(likeness, []);
    groups.get(likeness)?.push(visit);
  }
  return [...groups.values()].sort((one, other) => other.length - one.length);
}

/**
 * @param {Visit[]} group
 * @returns {TurnCount}
 */
function countOf(group) {
  const [{ turn = "", mirrored, winner }] = group;
  return { turn, mirrored, winner: winner || null, drawn: winner === 0, games: group.length };
}

/**
 * @param {string} game
 * @param {ExampleGame} example
 * @returns {Example}
 */
function lent(game, { names, turns, ply, mirrored, winner }) {
  const points = names.map((_, index) => (winner ? Number(winner === index + 1) : `1/${names.length}`));
  const path = () => {
    const { id } = lend({ game, names, turns, winner, result: points.join("-") });
    return positionPath("analysis", game, turns.slice(0, ply), { study: id });
  };
  return { names, winner: winner ?? 0, mirrored, path };
}

/**
 * What is stored of a person's drills. Each is a fact of its own, so tabs and devices merge them by union.
 *
 * @import { ReviewedTurn } from "../../host/types.js"
 * @import { Standing, Try } from "./schedule.js"
 *
 * @typedef {object} Review One side of one game, as `reviews/ID`.
 * @property {string[]} players Whose it counts as: a name in lower case, or "" for the person's own.
 * @property {string} kind The game's name, without options.
 * @property {number} plies
 * @property {[number, string][]} mistakes Each one's ply, and the key of its reason.
 * @property {string[]} drills Their ids.
 *
 * @typedef {{ game: string, before: string[], mistake: ReviewedTurn }} Position As `drills/ID`. Its tries are
 *   `drilled/ID.TIME`.
 * @typedef {Position & Standing & { id: string }} Drill
 * @typedef {{ id: string, kind: string, game: string, turns: string[], seat: number, from: number }} Side To review.
 */
import { hashOf } from "../../lib/hash.js";
import { discard, recall, recallAll, remember } from "../../lib/storage.js";
import { worth } from "../study/verdicts.js";
import { standingOf } from "./schedule.js";

/** Together these take about a third of a browser's storage. */
export const MOST_REVIEWS = 5000;
export const MOST_DRILLS = 1000;
const DRILLS_A_GAME = 2;

/**
 * The same for the same turns, whoever played them and on whatever device.
 *
 * @param {string} game
 * @param {string[]} turns
 */
export function idOf(game, turns) {
  return hashOf(`${game} ${turns}`);
}

/**
 * @param {any} review
 * @returns {review is Review}
 */
function isReview(review) {
  return [review?.players, review?.mistakes, review?.drills].every(Array.isArray);
}

/** @returns {[string, Review][]} */
function allReviews() {
  return Object.entries(recallAll("reviews")).filter(([, review]) => isReview(review));
}

export function isFull() {
  return allReviews().length >= MOST_REVIEWS;
}

/**
 * @param {string} player
 * @returns {Map<string, Review>} By id.
 */
export function reviewsOf(player) {
  return new Map(allReviews().filter(([, { players }]) => players.includes(player)));
}

/** Everybody who has a review. */
export function studiedPlayers() {
  return [...new Set(allReviews().flatMap(([, { players }]) => players))];
}

/**
 * Says whether a side has been reviewed. If that was under another name, it counts as this player's too.
 *
 * @param {string} id
 * @param {string} player
 */
export function reuseReview(id, player) {
  const review = /** @type {unknown} */ (recall(`reviews/${id}`, null));
  if (!isReview(review)) return false;
  if (!review.players.includes(player)) remember(`reviews/${id}`, { ...review, players: [...review.players, player] });
  return true;
}

/**
 * @param {Side} side
 * @param {string} player
 * @param {ReviewedTurn[]} found
 */
export function keepReview({ id, kind, game, turns }, player, found) {
  const worst = [...found].sort((one, other) => worth(other) - worth(one)).slice(0, DRILLS_A_GAME);
  const drills = worst.map((mistake) => {
    const name = idOf(game, turns.slice(0, mistake.ply + 1));
    if (!recall(`drills/${name}`, null))
      remember(`drills/${name}`, { game, before: turns.slice(0, mistake.ply), mistake });
    return name;
  });
  const mistakes = found.map(({ ply, reason }) => [ply, reason.key]);
  remember(`reviews/${id}`, { players: [player], kind, plies: turns.length, mistakes, drills });
  if (drills.length > 0) makeRoom();
}

/** Those that come back no more go first, then those never tried, and of equals the one with least to teach. */
function makeRoom() {
  const all = allDrills();
  const rank = (/** @type {Drill} */ { due }) => (due === Infinity ? 0 : due === 0 ? 1 : 2);
  all.sort((one, other) => rank(other) - rank(one) || worth(other.mistake) - worth(one.mistake));
  if (all.length > MOST_DRILLS) discard(namesOf(all.slice(MOST_DRILLS).map(({ id }) => id)));
}

/** @param {string[]} ids Of drills. */
function namesOf(ids) {
  const tries = Object.keys(recallAll("drilled")).filter((name) => ids.includes(name.split(".")[0]));
  return [...ids.map((id) => `drills/${id}`), ...tries.map((name) => `drilled/${name}`)];
}

/** @returns {Map<string, Try[]>} By the drill's id. */
function allTries() {
  const tries = new Map();
  for (const [name, one] of Object.entries(recallAll("drilled"))) {
    const [id] = name.split(".");
    if (Number.isFinite(one?.at)) tries.set(id, [...(tries.get(id) ?? []), one]);
  }
  return tries;
}

/** @returns {Drill[]} */
function allDrills() {
  const tries = allTries();
  const whole = Object.entries(recallAll("drills")).filter(([, one]) => one?.mistake?.reason && one.before);
  return whole.map(([id, position]) => ({ ...position, ...standingOf(tries.get(id) ?? []), id }));
}

/** @param {Review[]} reviews */
export function drillsOf(reviews) {
  const ids = new Set(reviews.flatMap(({ drills }) => drills));
  return allDrills().filter(({ id }) => ids.has(id));
}

/**
 * Those that are due: first the ones that have come back, the longest waiting first, then new ones.
 *
 * @param {Drill[]} drills
 */
export function dueOf(drills) {
  const now = Date.now();
  const order = (/** @type {Drill} */ { due }) => due || now;
  const due = drills.filter(({ due }) => due <= now);
  return due.sort((one, other) => order(one) - order(other) || worth(other.mistake) - worth(one.mistake));
}

/**
 * Keeps a try if the drill is due, and says how the drill stands then.
 *
 * @param {string} id
 * @param {boolean} solved
 */
export function keepTry(id, solved) {
  const standing = () => standingOf(allTries().get(id) ?? []);
  const at = Date.now();
  if (standing().due <= at) remember(`drilled/${id}.${at.toString(36)}`, { at, solved });
  return standing();
}

/**
 * Forgets a player's reviews, with the drills that are nobody else's, and gives the way to bring them back.
 *
 * @param {string} player
 */
export function forgetPlayer(player) {
  const own = [...reviewsOf(player)];
  const others = allReviews().filter(([, { players }]) => players.some((other) => other !== player));
  const shared = new Set(others.flatMap(([, { drills }]) => drills));
  const drills = own.flatMap(([, review]) => review.drills).filter((id) => !shared.has(id));
  const bringBack = discard([...own.map(([id]) => `reviews/${id}`), ...namesOf(drills)]);
  for (const [id, review] of own) {
    const players = review.players.filter((other) => other !== player);
    if (players.length > 0) remember(`reviews/${id}`, { ...review, players });
  }
  return () => {
    bringBack();
    for (const [id] of own) reuseReview(id, player);
  };
}

/**
 * The game that a review is about: a served one, or the one in the address.
 *
 * @import { GameRecord } from "../../host/types.js"
 */
import { HostError } from "../../host/error.js";
import { host } from "../../host/index.js";
import { keyFor } from "../../shell/places.js";
import { guessedTurns, guessOf } from "./guessed.js";
import { Notebook } from "./notebook.js";
import { findStudy, studies } from "./shelf.js";
import { Tree } from "./tree.js";
import { servedNames, turnsOf } from "./words.js";

/**
 * @typedef {object} Subject
 * @property {GameRecord} record
 * @property {number} seats
 * @property {import("../../board/scene.js").Scene} scene After the last turn.
 * @property {number[]} yours
 * @property {string} [id] Of a served game.
 * @property {string} [study] The id of the analysis that holds these turns.
 */

/**
 * @param {string} id
 * @returns {Promise<Subject>}
 */
export async function servedGame(id) {
  const served = await host.game(keyFor(id));
  const { game, turns, seats, status, yours, hints, scene } = served;
  if (!status.over && !hints) throw new HostError("hints-off", 403);
  const names = servedNames(served);
  const ending = status.over ? { winner: status.winner, reason: status.reason } : {};
  return { record: { game, names, turns, ...ending }, seats: seats.length, scene, yours, id };
}

/**
 * @param {URLSearchParams} query
 * @returns {Promise<Subject>}
 */
export async function linkedGame(query) {
  const spec = query.get("game");
  if (spec === null) throw new HostError("not-found", 404);
  const { game, turns, seats, scene } = await host.position(spec, turnsOf(query), { steps: false });
  const study = [findStudy(query.get("study"))].find((found) => found?.record.game === game);
  const tree = study && new Tree(study);
  /** @type {import("./tree.js").Heading} */
  const { names, tags, result, winner, reason } = tree?.heading ?? { game, ...guessOf(query) };
  const ending = tree?.wasPlayed(turns) && { result, winner, reason };
  return { record: { game, turns, names, tags, ...ending }, seats, scene, yours: [], study: study?.id };
}

/**
 * The analysis that a review belongs to: the one that it came from, else an earlier one of its game, else a new one.
 *
 * @param {Subject} subject
 */
export function notebookOf({ record, study }) {
  /** @type {(record: GameRecord, turns: string[]) => string} */
  const identity = ({ game, names = [], tags }, turns) => `${game} ${names} ${turns} ${guessedTurns({ tags })}`;
  const isSame = (/** @type {import("./shelf.js").Study} */ other) =>
    identity(other.record, (other.played ?? other.record).turns) === identity(record, record.turns);
  return new Notebook(findStudy(study) ?? studies().find(isSame) ?? { record });
}

/**
 * Puts games into a library, each once.
 *
 * @import { GameRecord } from "../../host/types.js"
 * @import { Card } from "./card.js"
 * @import { Draft } from "./store.js"
 *
 * @typedef {Pick<Card, "ratings" | "folder" | "imported" | "served" | "yours">} Origin
 * @typedef {Origin & { record: GameRecord, keys: ArrayLike<number> }} Arrival
 */
import { summaryOf } from "./card.js";
import { agreesWith, areTwins, factsOf, mergeTwins } from "./twins.js";

/** Two programs may play one game thousands of times, and only so many of those are compared with a copy that differs. */
const MOST_COMPARED = 50;

/** @param {GameRecord} record */
export function described(record) {
  return { ...summaryOf(record), facts: factsOf(record) };
}

/**
 * Adds games, and merges each into its twin if that is there. Gives how many were new.
 *
 * @param {Draft} draft
 * @param {Arrival[]} arrivals
 */
export async function fileGames(draft, arrivals) {
  let added = 0;
  for (const arrival of arrivals) {
    const { record, keys, ratings, folder, imported, served, yours } = arrival;
    const summary = described(record);
    const kin = draft.withKey(summary.key).filter((card) => !served || !card.served || card.served === served);
    if (kin.length > 0 && (await mergeInto(draft, kin, summary.facts, arrival))) continue;
    const filing = { id: draft.nextId, keys: Float64Array.from(keys), added: Date.now() };
    draft.put({ ...summary, ...filing, ratings, folder, imported, served, yours }, record);
    added++;
  }
  return added;
}

/**
 * Says whether the arrival had a twin.
 *
 * @param {Draft} draft
 * @param {Card[]} kin
 * @param {string} facts
 * @param {Arrival} arrival
 */
async function mergeInto(draft, kin, facts, arrival) {
  const same = kin.filter((card) => card.facts === facts);
  const agrees = agreesWith(facts);
  for (const card of same.length > 0 ? same : kin.slice(-MOST_COMPARED).filter((card) => agrees(card.facts))) {
    const known = await draft.record(card.id);
    if (!known || !areTwins(known, arrival.record)) continue;
    const record = mergeTwins(known, arrival.record);
    const merged = {
      ...card,
      ...described(record),
      ratings: card.ratings.map((rating, seat) => rating ?? arrival.ratings[seat]),
      folder: card.folder || arrival.folder,
      imported: card.imported || arrival.imported,
      served: card.served ?? arrival.served,
      yours: card.yours ?? arrival.yours,
    };
    const state = (/** @type {Card} */ { folder, imported, served, yours }) => [folder, imported, served, yours];
    if (JSON.stringify([state(merged), record]) !== JSON.stringify([state(card), known])) draft.put(merged, record);
    return true;
  }
  return false;
}

/**
 * When two records are copies of one game, and one record that has all that either says.
 *
 * @import { Annotation, GameRecord, Variation } from "../../host/types.js"
 */
import { coreOf, dateIn, namesIn } from "./card.js";

/** Tags in which copies of one game may differ. Any other may be all that tells two games apart. */
const ABOUT_THE_COPY = /^(annotator|title|subtitle|source\w*|opening|variation|plycount|application)$/i;
const UNKNOWN = /^[?.\s-]*$/;

/**
 * What tells a game from others with its turns and players.
 *
 * @param {GameRecord} record
 */
function facts({ result, reason, tags = {} }) {
  const told = Object.entries(tags).filter(([name]) => !ABOUT_THE_COPY.test(name));
  const all = [["=result", result === "*" ? "" : (result ?? "")], ["=reason", reason ?? ""], ...told];
  const plain = (/** @type {string} */ name, /** @type {string} */ value) =>
    (/date$/i.test(name) && /^[\W\d]{8,12}$/.test(value) && dateIn(value)) || value.toLowerCase();
  const known = all.filter(([, value]) => !UNKNOWN.test(value));
  return new Map(known.map(([name, value]) => [name.toLowerCase(), plain(name, value)]));
}

/** @param {GameRecord} record */
export function factsOf(record) {
  return JSON.stringify([...facts(record)].sort());
}

/**
 * The same turns by the same players are one game unless something speaks against it. Where a player is unknown,
 * all else must be the same.
 *
 * @param {GameRecord} one
 * @param {GameRecord} other
 */
export function areTwins(one, other) {
  if (coreOf(one) !== coreOf(other)) return false;
  const isNamed = namesIn(one).filter(Boolean).length >= Math.max(2, namesIn(one).length);
  return isNamed ? agreesWith(factsOf(one))(factsOf(other)) : factsOf(one) === factsOf(other);
}

/**
 * Gives the test of whether other facts contradict none of these.
 *
 * @param {string} ours As {@link factsOf} gives them.
 * @returns {(theirs: string) => boolean}
 */
export function agreesWith(ours) {
  const known = new Map(JSON.parse(ours));
  const fits = (/** @type {string[]} */ [name, value]) => (known.get(name) ?? value) === value;
  return (theirs) => JSON.parse(theirs).every(fits);
}

/**
 * @param {GameRecord} ours
 * @param {GameRecord} theirs Its twin.
 * @returns {GameRecord}
 */
export function mergeTwins(ours, theirs) {
  const tags = new Map(Object.entries(ours.tags ?? {}));
  for (const [name, value] of Object.entries(theirs.tags ?? {})) {
    const own = [...tags.keys()].find((known) => known.toLowerCase() === name.toLowerCase()) ?? name;
    const before = tags.get(own);
    if (before === undefined || (UNKNOWN.test(before) && !UNKNOWN.test(value))) tags.set(own, value);
    else if (ABOUT_THE_COPY.test(name)) tags.set(own, united(before, value, " / "));
  }
  const { result, winner } = (ours.result ?? "*") === "*" ? theirs : ours;
  const ending = { result, winner, reason: ours.reason ?? theirs.reason };
  return { ...ours, ...ending, tags: Object.fromEntries(tags), ...mergeLines(ours, theirs) };
}

/**
 * Ours, and then the parts of theirs that it lacks.
 *
 * @param {string} [ours]
 * @param {string} [theirs]
 */
function united(ours = "", theirs = "", separator = "\n") {
  if (!ours) return theirs;
  const known = new Set(ours.split(separator));
  return [ours, ...theirs.split(separator).filter((part) => part && !known.has(part))].join(separator);
}

/**
 * @param {Variation} ours
 * @param {Variation} theirs One of the two begins with all turns of the other.
 * @returns {Variation}
 */
function mergeLines(ours, theirs) {
  const byTurn = new Map(ours.annotations?.map((annotation) => [annotation.turn, annotation]));
  for (const annotation of theirs.annotations ?? []) {
    const own = byTurn.get(annotation.turn);
    byTurn.set(annotation.turn, own ? mergeAnnotations(own, annotation) : annotation);
  }
  return {
    comment: united(ours.comment, theirs.comment) || undefined,
    turns: theirs.turns.length > ours.turns.length ? theirs.turns : ours.turns,
    annotations: byTurn.size > 0 ? [...byTurn.values()].sort((one, other) => one.turn - other.turn) : undefined,
  };
}

/** @type {(one: Variation, other: Variation) => boolean} */
const runAlike = (one, other) => one.turns.every((turn, ply) => turn === (other.turns[ply] ?? turn));

/** @type {(ours: Annotation, theirs: Annotation) => Annotation} */
function mergeAnnotations(ours, theirs) {
  const variations = [...(ours.variations ?? [])];
  for (const line of theirs.variations ?? []) {
    const alike = variations.filter((own) => runAlike(own, line));
    const own = alike.find(({ turns }) => turns.length === line.turns.length) ?? alike[0];
    if (own) variations[variations.indexOf(own)] = mergeLines(own, line);
    else variations.push(line);
  }
  const mark = ours.mark ?? theirs.mark;
  // A turn has one mark, so a second becomes a comment, as it does in a file.
  const comment = united(united(ours.comment, theirs.comment), theirs.mark === mark ? "" : theirs.mark);
  return { turn: ours.turn, mark, comment: comment || undefined, variations: variations[0] && variations };
}

/**
 * A drawing that was traced out of order gives a true position, but the turns that lead to it are a guess, and nobody
 * may be blamed for them. A record counts them in a tag, which exports keep, and an address in `guessed`.
 *
 * @typedef {Pick<import("./tree.js").Heading, "tags">} Tagged
 */

/**
 * How many of a record's first turns are a guess.
 *
 * @param {Tagged | undefined} record
 */
export function guessedTurns(record) {
  return Math.max(0, Number.parseInt(record?.tags?.GuessedTurns ?? "", 10) || 0);
}

/**
 * What an address must hold besides the turns of this record.
 *
 * @param {Tagged} record
 * @returns {Record<string, string>}
 */
export function guessQuery(record) {
  const count = guessedTurns(record);
  return count > 0 ? { guessed: `${count}` } : {};
}

/**
 * What a record must hold besides the turns of this address.
 *
 * @param {URLSearchParams} query
 * @param {Tagged} [kept] The analysis that the address names.
 * @returns {Tagged}
 */
export function guessOf(query, kept) {
  return guessTag(guessedTurns(kept) || guessedTurns({ tags: { GuessedTurns: query.get("guessed") ?? "" } }));
}

/**
 * @param {number} count
 * @returns {Tagged}
 */
export function guessTag(count) {
  return count > 0 ? { tags: { GuessedTurns: `${count}` } } : {};
}

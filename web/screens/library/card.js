/**
 * What the library knows of a game without opening its record.
 *
 * @import { GameRecord } from "../../host/types.js"
 *
 * @typedef {object} Summary
 * @property {string} key Of its spec, turns and names. Copies of one game have the same.
 * @property {string} game
 * @property {string[]} names
 * @property {number | null} winner A seat, 0 in a draw, or null.
 * @property {string} result
 * @property {string} date `YYYY-MM-DD`, or as much of that as is known.
 * @property {string} turns With spaces between them.
 * @property {number} plies
 * @property {number} guessed
 *
 * @typedef {object} Filing
 * @property {number} id
 * @property {string} facts All else that tells it from another game.
 * @property {Float64Array} keys Of each position in its main line, from the start.
 * @property {(number | null)[]} ratings
 * @property {string} folder
 * @property {number} added
 * @property {boolean} imported Whether it came from a file or a text, so that only the library has it.
 * @property {string} [served] Its id among the person's own games.
 * @property {number[]} [yours] The person's seats in it.
 *
 * @typedef {Summary & Filing} Card
 */
import { hashOf } from "../../lib/hash.js";
import { guessedTurns } from "../study/guessed.js";

/** @param {string} name */
export const folded = (name) => name.trim().toLowerCase();

/** @param {GameRecord} record */
export function namesIn({ names = [] }) {
  return names.map((name) => name ?? "");
}

/**
 * What all copies of a game have in common.
 *
 * @param {GameRecord} record
 */
export function coreOf(record) {
  return JSON.stringify([record.game, record.turns, record.unfinished ?? "", namesIn(record).map(folded)]);
}

/**
 * @param {GameRecord} record
 * @returns {Summary}
 */
export function summaryOf(record) {
  const { game, turns, winner, tags = {} } = record;
  const result = record.result ?? "*";
  return {
    key: hashOf(coreOf(record)),
    game,
    names: namesIn(record),
    winner: winner ?? (result === "*" ? null : 0),
    result,
    date: dateIn(Object.entries(tags).find(([name, value]) => /^(utc)?date$/i.test(name) && dateIn(value))?.[1] ?? ""),
    turns: turns.join(" "),
    plies: turns.length,
    guessed: Math.min(guessedTurns(record), turns.length),
  };
}

/**
 * Reads a date whose year comes first, or last after full stops. `1/2/2024` could be either of two days.
 *
 * @param {string} text
 */
export function dateIn(text) {
  const [, ...parts] =
    text.match(/^(\d{4})(?!\d)(?:(?:[.-]|\/) ?(\d\d?)(?:(?:[.-]|\/) ?(\d\d?))?)?/) ??
    text.replace(/^(\d\d?)\. ?(\d\d?)\. ?(\d{4})$/, "$3 $2 $1").match(/^(\d{4}) (\d+) (\d+)$/) ??
    [];
  const date = parts.flatMap((part) => part?.padStart(2, "0") ?? []).join("-");
  return Number.isNaN(Date.parse(date)) ? "" : date;
}

/** @param {Summary} card */
export function turnsIn({ turns }) {
  return turns ? turns.split(" ") : [];
}

/**
 * After how many turns a game first has a position or its mirror image, or -1.
 *
 * @param {{ keys: ArrayLike<number>, guessed: number }} card
 * @param {number[]} wanted The keys of the two.
 */
export function plyOf({ keys, guessed }, [key, mirrorKey]) {
  for (let ply = guessed; ply < keys.length; ply++) if (keys[ply] === key || keys[ply] === mirrorKey) return ply;
  return -1;
}

/**
 * Positions, chances and records in words, and the addresses that hold them.
 *
 * @import { Heading } from "./tree.js"
 */
import { inkName } from "../../board/describe.js";
import { language, t } from "../../lib/messages.js";
import { settings } from "../../lib/settings.js";
import { kinds, variantName } from "../../shell/catalogue.js";
import { levelName } from "../ladder/levels.js";

/**
 * The address of a page about a position.
 *
 * @param {string} page
 * @param {string} game
 * @param {string[]} turns
 * @param {Record<string, string>} [more]
 */
export function positionPath(page, game, turns, more = {}) {
  const query = new URLSearchParams({ game, ...(turns.length > 0 && { after: turns.join(" ") }), ...more });
  // These are safe in a query, and leave the link fit to read.
  return `${page}?${String(query).replace(/%(2C|2F|3A|3D|40)/g, decodeURIComponent)}`;
}

/**
 * What an address must hold for these rings and arrows.
 *
 * @param {string[]} marks
 * @returns {Record<string, string>}
 */
export function marksQuery(marks) {
  return marks.length > 0 ? { marks: marks.join() } : {};
}

/** The formats that records are written in. */
export function recordFormats() {
  return ["pgn", ...new Set(kinds.flatMap(({ about }) => about.formats ?? [])), "json"];
}

/** @param {URLSearchParams} query */
export function turnsOf(query) {
  return query.get("after")?.split(/\s+/).filter(Boolean) ?? [];
}

/**
 * The names in a served game. A game against the computer asks for none, so the player's usual one is taken.
 *
 * @param {import("../../host/server.js").Game} game
 */
export function servedNames({ seats, yours }) {
  return seats.map(({ kind, level, name }, index) => {
    if (kind === "engine") return levelName(level);
    return name ?? (yours.length === 1 && yours[0] === index + 1 ? settings().name : "");
  });
}

/**
 * @param {Pick<Heading, "names">} record
 * @param {number} seat
 */
export function playerName({ names }, seat) {
  return names?.[seat - 1] || inkName(seat);
}

/** @param {Heading} record */
export function recordTitle(record) {
  const { names = [], game } = record;
  return names.some(Boolean) ? names.map((_, index) => playerName(record, index + 1)).join(" – ") : variantName(game);
}

/**
 * The title with the result, which the board alone does not show after a resignation.
 *
 * @param {Heading} record
 * @param {boolean} [asPlayed] Whether to say that it is the result of another line than the one shown.
 */
export function headline(record, asPlayed = false) {
  const outcome = record.result ?? "*";
  if (outcome === "*") return recordTitle(record);
  return `${recordTitle(record)} · ${asPlayed ? t("analysis.as-played", { outcome }) : outcome}`;
}

/**
 * Whose turn it is, or who won.
 *
 * @param {Pick<Heading, "names">} record
 * @param {import("../../host/types.js").Status} status
 */
export function standing(record, { to_move: mover, winner, score = [] }) {
  const tally = score.reduce((sum, own) => sum + own, 0) > (mover ? 0 : 1) ? ` (${score.join("–")})` : "";
  if (mover) return t("game.to-play", { name: playerName(record, mover) }) + tally;
  return (winner ? t("game.wins", { name: playerName(record, winner) }) : t("game.draw")) + tally;
}

/**
 * An estimate never reads as certain.
 *
 * @param {number} probability
 * @param {import("../../host/types.js").Proof | null} proved
 */
export function chance(probability, proved) {
  if (proved) return t(`proved.${proved}`).replace(" ", "\u00a0");
  return Math.min(0.99, Math.max(0.01, probability)).toLocaleString(language, { style: "percent" });
}

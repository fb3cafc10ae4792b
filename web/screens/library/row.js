/**
 * A game or an analysis in a list.
 *
 * @import { Entry } from "./entries.js"
 */
import { h } from "../../lib/dom.js";
import { language, t } from "../../lib/messages.js";
import { kinds, variantName } from "../../shell/catalogue.js";
import { studyPath } from "../study/shelf.js";
import { playerName, recordTitle } from "../study/words.js";
import { turnsIn } from "./card.js";
import { gamePath } from "./games.js";

/**
 * Another server at this address may have played other games.
 *
 * @param {Entry} entry
 */
const isPlayedHere = ({ game }) => kinds.some(({ name }) => name === game.split(":")[0]);

/** @type {(time: string | number, timeZone?: string) => string} */
const dayOf = (time, timeZone) => new Date(time).toLocaleDateString(language, { dateStyle: "medium", timeZone });

/** @param {Entry} entry */
export const titleOf = (entry) => (isPlayedHere(entry) ? recordTitle(entry) : entry.game);

/**
 * @param {Entry} entry
 * @param {number} [ply] Where it opens, if not at its end.
 */
export function entryLink(entry, ply) {
  const { game, names, plies, result, winner, date, folder } = entry;
  const isStudy = "study" in entry;
  const day = date.length === 10 ? dayOf(date, "UTC") : date;
  const facts = [
    isStudy && t("nav.analysis"),
    winner ? t("library.won", { name: playerName(entry, winner) }) : result !== "*" && result,
    names.some(Boolean) && isPlayedHere(entry) && variantName(game),
    t("open.turns", { count: plies }),
    isStudy && !day ? dayOf(entry.study.changed) : day,
    !isStudy && entry.ratings.some(Boolean) && entry.ratings.map((rating) => rating ?? "?").join("–"),
    folder,
  ];
  const parts = facts
    .filter(Boolean)
    .flatMap((fact, index) => [index > 0 ? " · " : " ", h("span", { class: "fact" }, fact)]);
  return h(
    "a",
    { class: "entry", href: isStudy ? studyPath(entry.study, turnsIn(entry).slice(0, ply)) : gamePath(entry.id, ply) },
    h("strong", {}, titleOf(entry)),
    h("span", { class: "aside" }, parts),
  );
}

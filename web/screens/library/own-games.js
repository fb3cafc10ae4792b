/**
 * Keeps a copy of each of the person's finished games in their library. The host's list is the truth.
 *
 * @import { Game } from "../../host/server.js"
 * @import { Store } from "./store.js"
 */
import { host } from "../../host/index.js";
import { inProfile, profile, recall, remember } from "../../lib/storage.js";
import { me } from "../../shell/person.js";
import { myGames } from "../../shell/places.js";
import { servedNames } from "../study/words.js";
import { described, fileGames } from "./filing.js";
import { readRecords } from "./pieces.js";
import { libraryOf } from "./store.js";

/** The whole list shows an old game that has ended, a ruling, or a name that was erased. Else the newest will do. */
const WHOLE_LIST_MS = 3_600_000;

export async function addOwnGames() {
  const [whose, { token }, library] = [profile, me(), libraryOf()];
  if (!token) return;
  const isWhole = Math.abs(Date.now() - recall("library/listed", 0)) > WHOLE_LIST_MS;
  const listed = new Set();
  /** @type {string | null} */
  let after = null;
  do {
    const { games, next } = await myGames({ after, limit: isWhole || after ? 200 : 20, draw: "false" });
    if (profile !== whose || me().token !== token) return;
    for (const { id } of games) listed.add(id);
    const finished = games.filter(({ status, turns }) => status.over && status.reason !== "called-off" && turns[0]);
    const hadNews = await copy(library, finished);
    after = hadNews || isWhole || finished.length === 0 ? next : null;
  } while (after);

  const isGone = (/** @type {string} */ id) =>
    host.online ? isWhole && !listed.has(id) : inProfile(whose, () => recall(`game.${id}`, null)) === null;
  await library.change((draft) => {
    for (const card of draft.cards.filter(({ served }) => served && isGone(served))) {
      if (card.imported) draft.put({ ...card, served: undefined });
      else draft.remove(card.id);
    }
  });
  if (isWhole) inProfile(whose, () => remember("library/listed", Date.now()));
}

/** @param {Game} served */
function recordOf(served) {
  const { game, turns, status, created_ms } = served;
  const [day, time] = new Date(created_ms).toISOString().split(/[T.]/);
  const tags = { Date: day.replaceAll("-", "."), UTCTime: time };
  return { game, turns, status, names: servedNames(served), tags };
}

/**
 * Says whether any of the games was new or had changed.
 *
 * @param {Store} library
 * @param {Game[]} games
 */
async function copy(library, games) {
  const byId = (/** @type {import("./card.js").Card[]} */ cards) => new Map(cards.map((card) => [card.served, card]));
  const known = byId(await library.cards());
  const news = games.filter((game) => {
    const card = known.get(game.id);
    return card?.winner !== (game.status.winner ?? 0) || `${card.names}` !== `${servedNames(game)}`;
  });
  if (news.length === 0) return false;
  const readings = await readRecords(news.map(recordOf));
  await library.change(async (draft) => {
    const cards = byId(draft.cards);
    for (const [index, { id, yours }] of news.entries()) {
      const [reading, card] = [readings[index], cards.get(id)];
      if (!("record" in reading)) continue;
      const { names, result, winner, reason } = reading.record;
      const before = card && (await draft.record(card.id));
      const record = { ...(before ?? reading.record), names, result, winner, reason };
      if (!card) await fileGames(draft, [{ ...reading, folder: "", imported: false, served: id, yours }]);
      else if (JSON.stringify(record) !== JSON.stringify(before)) draft.put({ ...card, ...described(record) }, record);
    }
  });
  return true;
}

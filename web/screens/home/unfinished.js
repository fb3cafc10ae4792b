/** The home page's few games and rooms to go back to. My games has them all. */
import { HostError } from "../../host/error.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { removable } from "../../lib/removable.js";
import { recall, remember } from "../../lib/storage.js";
import { myGames, myRooms } from "../../shell/places.js";
import { hasOthers } from "../game/words.js";
import { gameCard, roomCards, timeToMove } from "../me/cards.js";

const SHOWN = 6;
const ROOMS_SHOWN = 3;
const URGENT_SHOWN = 2;

/** The `urgent` part, of games that would be lost by waiting, belongs at the top of the page. */
export async function unfinished() {
  const found = await look().catch((error) => (error instanceof HostError ? null : Promise.reject(error)));
  if (!found?.hasAny) return {};
  const rest = found.places
    .filter((place) => found.urgent.every(({ id }) => id !== place.id))
    .slice(0, SHOWN - found.urgent.length);
  const urgent = found.urgent.length > 0 && shelf(t("games.waiting"), found.urgent);
  if (rest.length > 0) return { urgent, rest: shelf(t("home.resume"), rest) };
  return { urgent, rest: !urgent && h("p", { class: "all-games" }, allGames()) };
}

const allGames = () => h("a", { href: "games" }, t("nav.games"));

/**
 * @param {string} title
 * @param {{ id: string, card: HTMLElement }[]} places
 */
function shelf(title, places) {
  const items = places.map(({ id, card }) => {
    const remove = () => {
      remember(`hidden/${id}`, true);
      return () => remember(`hidden/${id}`, null);
    };
    return removable(card, { label: t("home.hide"), removed: t("home.hidden"), remove });
  });
  const heading = h("div", { class: "all-games" }, h("h2", {}, title), allGames());
  return h("section", { class: "shelf" }, heading, h("ul", { class: "resumes" }, items));
}

/** Whatever waits for the person comes first. */
async function look() {
  const isShown = (/** @type {string} */ id) => !recall(`hidden/${id}`, false);
  /** @param {import("../../host/server.js").Wanted["state"]} state */
  const games = async (state) => {
    const { games } = await myGames({ state, limit: 2 * SHOWN });
    return games.filter(({ id }) => isShown(id)).map((game) => ({ id: game.id, game, card: gameCard(game) }));
  };
  const [ids, ...lists] = await Promise.all([myRooms(), games("waiting"), games("between"), games("playing")]);
  const rooms = (await roomCards(ids.filter(isShown).slice(0, ROOMS_SHOWN))).filter(({ finished }) => !finished);
  const places = [...lists[0], ...rooms, ...lists[1], ...lists[2]];
  const urgent = lists[0]
    .filter(({ game }) => hasOthers(game) && (game.clock || game.paired))
    .sort((one, other) => (timeToMove(one.game) ?? 0) - (timeToMove(other.game) ?? 0))
    .slice(0, URGENT_SHOWN);
  return { places, urgent, hasAny: places.length + ids.length > 0 || (await myGames({ limit: 1 })).games.length > 0 };
}

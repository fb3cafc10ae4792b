/**
 * My games: all of a person's games, with those that wait for them first, and their rooms.
 *
 * @import { Game, Wanted } from "../../host/server.js"
 */
import { host } from "../../host/index.js";
import { stateOf } from "../../host/listing.js";
import { button, field, guarded, select } from "../../lib/controls.js";
import { fill, h, refresh } from "../../lib/dom.js";
import { download } from "../../lib/download.js";
import { t } from "../../lib/messages.js";
import { kinds } from "../../shell/catalogue.js";
import { ensurePerson } from "../../shell/person.js";
import { keyFor, myGames, myRooms } from "../../shell/places.js";
import { pushSwitch } from "../../shell/push.js";
import { navigate, rewritePath } from "../../shell/router.js";
import { caughtUp } from "../../shell/sync.js";
import { nextWaiting, waiting } from "../../shell/waiting.js";
import { gameCard, roomCards } from "./cards.js";

const PAGE = 12;
const STATES = /** @type {const} */ (["waiting", "between", "playing", "over"]);

/** @type {Record<string, Wanted[]>} The lists that each filter shows, one after another. */
const FILTERS = {
  all: STATES.map((state) => ({ state })),
  unfinished: STATES.slice(0, -1).map((state) => ({ state })),
  over: [{ state: "over" }],
  won: [{ result: "won" }],
  lost: [{ result: "lost" }],
};

/** @param {import("../../shell/router.js").Page} page */
export default async function gamesPage(page) {
  const device = host.online ? null : await import("../offline/device.js");
  const choice = (/** @type {string} */ name, /** @type {string[][]} */ options) =>
    select(options, page.query.get(name) ?? "", () => guarded(redraw)());
  const [games, filters] = [
    choice("game", [["", t("games.every-game")], ...kinds.map(({ name, about }) => [name, t(about.title)])]),
    choice(
      "show",
      Object.keys(FILTERS).map((name) => [name, t(`games.${name}`)]),
    ),
  ];
  const holder = h("div");

  /** @param {Game} game */
  const item = (game) => {
    const content = h("div", { class: "listed" }, gameCard(game, device?.remarkOn(game.id)), actionsFor(game));
    return device ? device.deletable(game.id, content) : h("li", {}, content);
  };

  const chosen = () => `${new URLSearchParams({ game: games.value, show: filters.value })}`;
  async function draw() {
    const asked = chosen();
    const list = pagedList(
      FILTERS[filters.value].map((wanted) => ({ ...wanted, game: games.value })),
      item,
    );
    const count = await list.addPage();
    if (asked !== chosen()) return draw();
    fill(holder, count > 0 ? list.elements : h("p", { role: "status" }, t("games.none")));
    return count;
  }
  async function redraw() {
    await draw();
    if (!page.signal.aborted) rewritePath(`games?${chosen()}`);
  }

  const save = async () => download(await host.myFile(await ensurePerson(), "games.pgn"), "quadrille-games.pgn");
  await caughtUp();
  const [count, rooms, damaged] = await Promise.all([draw(), roomList(), device?.damagedGames()]);
  const tools = h("div", { class: "games-tools" }, field(t("games.game"), games), field(t("games.show"), filters));
  const isEmpty = count === 0 && !page.query.has("show");
  const start = isEmpty && button({ label: t("nav.play"), href: "", primary: true });
  const title = t("nav.games");
  const top = [h("h1", {}, title), calls(page.signal), !isEmpty && tools];
  const records = h(
    "p",
    { class: "row" },
    !isEmpty && button({ label: t("games.download"), icon: "download", run: save }),
    button({ label: t("nav.library"), icon: "book", href: "library" }),
  );
  const notifications = host.online && !isEmpty && pushSwitch();
  page.show(title, h("div", { class: "sheet" }, top, rooms, holder, start, damaged, records, notifications));
}

/**
 * The ways to the next game and to the challenges that wait for the person.
 *
 * @param {AbortSignal} signal
 */
function calls(signal) {
  const row = h("p", { class: "row" });
  const draw = () => {
    const [{ games, challenges }, next] = [waiting(), nextWaiting()];
    refresh(
      row,
      next && button({ ...next, label: t("waiting.games", { count: games.length }), primary: true }),
      challenges > 0 &&
        button({ label: t("waiting.challenges", { count: challenges }), icon: "people", href: "lobby" }),
    );
  };
  addEventListener("quadrille-waiting", draw, { signal });
  draw();
  return row;
}

/**
 * Several lists under their headings, fetched a page at a time.
 *
 * @param {Wanted[]} lists
 * @param {(game: Game) => Element} itemOf
 */
function pagedList(lists, itemOf) {
  const sections = h("div");
  /** A game that changes meanwhile may come in two lists. */
  const shown = new Set();
  /** @type {HTMLElement | undefined} */
  let list;
  const addPage = async () => {
    const before = shown.size;
    while (lists.length > 0 && shown.size - before < PAGE) {
      const { games, next } = await myGames({ ...lists[0], limit: PAGE });
      const { state, result } = lists[0];
      for (const game of games.filter(({ id }) => !shown.has(id))) {
        if (!list) {
          list = h("ul", { class: "resumes" });
          sections.append(h("h2", {}, t(`games.${state ?? result}`)), list);
        }
        shown.add(game.id);
        list.append(itemOf(game));
      }
      if (next) lists[0].after = next;
      else {
        lists.shift();
        list = undefined;
      }
    }
    more.hidden = lists.length === 0;
    return shown.size;
  };
  const more = button({ label: t("home.more"), run: addPage });
  return { elements: [sections, more], addPage };
}

/** @param {Game} game */
function actionsFor(game) {
  const { id, status, turns, yours, in_room, rematch } = game;
  if (!status.over) return null;
  const goesOn = stateOf(game) === "between";
  const again = async () => navigate(`g/${(await host.rematch(keyFor(id))).id}`);
  const label = goesOn || rematch ? t("games.next") : t("game.rematch");
  return h(
    "div",
    { class: "row" },
    turns.length > 0 && button({ label: t("game.review"), icon: "search", href: `review/${id}` }),
    yours.length > 0 && !in_room && button({ label, icon: "again", primary: goesOn, run: again }),
  );
}

/** They are fetched when it is opened. */
async function roomList() {
  const ids = await myRooms();
  const list = h("ul", { class: "resumes" });
  const open = async () =>
    fill(
      list,
      (await roomCards(ids)).map(({ card }) => h("li", {}, card)),
    );
  const details = h("details", { class: "drawer" }, h("summary", {}, t("games.rooms")), list);
  details.addEventListener("toggle", guarded(open), { once: true });
  return ids.length > 0 && details;
}

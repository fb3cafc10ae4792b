/**
 * Opens a game or a room for the right person: by the token of a private link, or by one that this browser holds.
 * Where several fit it asks who is playing, and with none the visitor watches.
 *
 * @import { Game, Key } from "../host/server.js"
 * @import { Room } from "../host/types.js"
 * @import { Page } from "./router.js"
 */
import { inkName } from "../board/describe.js";
import { HostError } from "../host/error.js";
import { host } from "../host/index.js";
import { button, toast } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { listed, t } from "../lib/messages.js";
import { actAs, acting, keepKey, keys } from "./keyring.js";
import { currentPath, navigate } from "./router.js";

/** A game tells its room only to a token of that room, so the tokens of the latest rooms are tried. */
const ROOMS_TRIED = 10;

/**
 * @template Found
 * @typedef {{ found: Found, key: Key }} View A game or room as a key shows it.
 */

/**
 * @template Found
 * @typedef {View<Found> & { shared: boolean }} Opened `shared` is set where {@link switchPlayer} has a choice to offer.
 */

/**
 * The key has a token, but no seat, for somebody of the game's room who watches.
 *
 * @param {Page} page
 * @returns {Promise<Opened<Game>>}
 */
export async function openGame(page) {
  const watched = await host.game({ id: page.params.id });
  const { id, series } = watched;
  const linked = linkedToken();
  const look = viewer(id, host.game, ({ yours, room }) => yours.length > 0 || room !== null);
  const own = [{ token: linked }, ...keys("games", id), ...keys("games", series.previous)];
  const [known] = await look(own);
  const inRoom = known ? keys("rooms", known.found.room) : watched.in_room ? likelyRoomKeys(id) : [];
  const views = await look([...own, ...inRoom]);
  const seated = views.filter(({ found }) => found.yours.length > 0);
  await takeLink(linked, seated, keepSeat);
  const name = (/** @type {Game} */ { yours, seats }) =>
    listed(yours.map((seat) => (seats[seat - 1].name ? `${seats[seat - 1].name} (${inkName(seat)})` : inkName(seat))));
  const onlookers = views.filter((view) => !seated.includes(view));
  const choices = [
    ...seated.map((view) => ({ view, label: name(view.found) })),
    { view: onlookers[0] ?? { found: watched, key: { id } }, label: t("who.watch") },
  ];
  const opened = await choose(page, linked, views, choices, host.game);
  if (opened.key.token && opened.found.yours.length > 0) await keepSeat(opened);
  return opened;
}

/**
 * @param {Page} page
 * @returns {Promise<Opened<Room>>}
 */
export async function openRoom(page) {
  const watched = await host.room({ id: page.params.id });
  const { id } = watched;
  const linked = linkedToken();
  const look = viewer(id, host.room, ({ organiser, you }) => organiser || you !== null);
  const views = await look([{ token: linked }, ...keys("rooms", id)]);
  await takeLink(linked, views, keepPlace);
  const name = (/** @type {Room} */ { players, you }) =>
    players.find((player) => player.id === you)?.name ?? t("who.organiser");
  const choices = [
    ...views.map((view) => ({ view, label: name(view.found) })),
    { view: { found: watched, key: { id } }, label: t("who.another") },
  ];
  const opened = await choose(page, linked, views, choices, host.room);
  keepPlace(opened);
  return opened;
}

/**
 * The button that asks again who is playing on this page.
 *
 * @returns {import("../lib/controls.js").Action}
 */
export function switchPlayer() {
  const run = () => {
    actAs(undefined);
    navigate(currentPath(), { replace: true });
  };
  return { label: t("who.switch"), icon: "people", run };
}

/** Opens this page again for somebody who has no place yet. The keys stay. */
export function nextPlayer() {
  navigate(currentPath(), { replace: true, state: { acting: "" } });
}

/** @param {View<Room>} view */
function keepPlace({ found, key: { id, token } }) {
  if (token) keepKey("rooms", { id, token, player: found.you ?? undefined, done: false });
}

/**
 * A room's game is played with the player's room token, so a game's link brings their place in the room too.
 *
 * @param {View<Game>} view
 */
async function keepSeat({ found: { room, status }, key: { id, token = "" } }) {
  keepKey("games", { id, token, done: status.over });
  if (!room || keys("rooms", room).some((entry) => entry.token === token && entry.player)) return;
  const key = { id: room, token };
  keepPlace({ found: await host.room(key), key });
}

/** @param {string} game */
function likelyRoomKeys(game) {
  const all = keys("rooms");
  const latest = [...new Set(all.map(({ id }) => id))].slice(0, ROOMS_TRIED);
  return all.filter(({ id, token, visited }) => latest.includes(id) || visited === game || token === acting);
}

/** The token is in the fragment, which browsers never send. */
function linkedToken() {
  return new URLSearchParams(location.hash.slice(1)).get("key")?.replace(/[^\w-]/g, "") ?? "";
}

/**
 * Gives a function that finds out which tokens count somewhere. It asks about each only once.
 *
 * @template Found
 * @param {string} id
 * @param {(key: Key) => Promise<Found>} fetch
 * @param {(found: Found) => boolean} counts
 */
function viewer(id, fetch, counts) {
  /** @type {Map<string, Promise<View<Found>[]>>} */
  const asked = new Map();
  /** @param {Key} key */
  const ask = (key) =>
    fetch(key).then(
      (found) => (counts(found) ? [{ found, key }] : []),
      (error) => (error instanceof HostError && error.status === 401 ? [] : Promise.reject(error)),
    );
  return async (/** @type {{ token: string }[]} */ entries) => {
    for (const { token } of entries) if (token && !asked.has(token)) asked.set(token, ask({ id, token }));
    return (await Promise.all(asked.values())).flat();
  };
}

/**
 * Keeps a private link's key beside the others, whoever then plays.
 *
 * @template Found
 * @param {string} linked
 * @param {View<Found>[]} views
 * @param {(view: View<Found>) => unknown} keep
 */
async function takeLink(linked, views, keep) {
  if (!linked) return;
  const view = views.find(({ key }) => key.token === linked);
  if (view) await keep(view);
  else setTimeout(() => toast(t("share.bad-key")), 500);
  // Left in the address bar, the token would go to anyone who is sent this page's address.
  if (linkedToken() === linked) history.replaceState(null, "", location.pathname);
}

/**
 * A choice lasts from page to page in this tab, and through a reload, until a private link or the home page is opened.
 *
 * @template Found
 * @param {Page} page
 * @param {string} linked
 * @param {View<Found>[]} views Of every token that counts.
 * @param {{ view: View<Found>, label: string }[]} choices The last is for somebody who has no place.
 * @param {(key: Key) => Promise<Found>} fetch
 * @returns {Promise<Opened<Found>>}
 */
async function choose(page, linked, views, choices, fetch) {
  const places = choices.filter(({ view }) => view.key.token).length;
  const settled = linked ? undefined : (history.state?.acting ?? (acting || undefined));
  const known = [...views, ...choices.map(({ view }) => view)].find(({ key }) => (key.token ?? "") === settled);
  let view = known ?? choices[0].view;
  if (!known && places > 1) {
    /** @type {Key} */
    const key = await new Promise((chosen) => {
      const buttons = choices.map(({ view, label }) => button({ label, run: () => chosen(view.key) }));
      const words = [h("h1", {}, t("who.title")), h("p", {}, t("who.help"))];
      page.show(t("who.title"), h("div", { class: "sheet" }, words, h("div", { class: "menu" }, buttons)));
    });
    view = { key, found: await fetch(key) };
  }
  if (views.length > 0 && !page.signal.aborted) {
    actAs(view.key.token ?? "");
    history.replaceState({ acting }, "");
  }
  return { ...view, shared: places > 1 };
}

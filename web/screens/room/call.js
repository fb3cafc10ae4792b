/**
 * Calls this browser's player to their game, from whatever page they are on. They are taken there once, as the round
 * starts, unless that would cost them something. Otherwise a notice leads the way for as long as the game lasts.
 *
 * @import { Room } from "../../host/types.js"
 * @typedef {{ room?: Room, justStarted?: boolean }} Followed
 */
import { button, toast } from "../../lib/controls.js";
import { h, refresh } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { chime } from "../../lib/sound.js";
import { hold } from "../../lib/taps.js";
import { actAs, acting, amendKey, findKey, keys } from "../../shell/keyring.js";
import { currentPath, loadStyle, navigate } from "../../shell/router.js";
import { followRoom, gameUnderWay, playerOf, waitingText } from "./follow.js";

/** A room that has not been opened for this long is not in session. */
const SESSION_MS = 24 * 60 * 60 * 1000;
const MOST_FOLLOWED = 3;
/** Their forms would be lost. */
const PAGES_WITH_FORMS = /^(editor|new|print)/;

/** @type {Map<string, Followed>} */
const followed = new Map();
/** The games whose notice was closed. */
const dismissed = new Set();
/** @type {HTMLElement | undefined} */
let notice;

/** Call it at the start, and again when a page has taken up a player's key. */
export function listenForRounds() {
  const recent = keys("rooms").filter(
    ({ player, done, used = 0 }) => player && !done && Date.now() - used < SESSION_MS,
  );
  const ids = [...new Set(recent.map(({ id }) => id))].slice(0, MOST_FOLLOWED);
  if (ids.length === 0) return;
  addEventListener("quadrille-page", drawNotice);
  document.addEventListener("visibilitychange", call);
  for (const id of ids) if (!followed.has(id)) follow(id);
  call();
}

/** @param {string} id */
function follow(id) {
  /** @type {Followed} */
  const state = {};
  followed.set(id, state);
  followRoom(id, false, {
    signal: new AbortController().signal,
    message({ room }) {
      const started = state.room !== undefined && room.rounds.length > state.room.rounds.length;
      if (started && gameUnderWay(room, findKey("rooms", id)?.player)) chime();
      if (state.room && !isRoomPage(room)) tellWhyNoGame(room, state.room);
      Object.assign(state, { room, justStarted: started || state.justStarted });
      call();
    },
    gone() {
      followed.delete(id);
      for (const { token } of keys("rooms", id)) amendKey("rooms", { id, token, done: true });
      drawNotice();
    },
  });
}

/**
 * Tells a player on another page of a bye, their removal or the event's end.
 *
 * @param {Room} room
 * @param {Room} before
 */
function tellWhyNoGame(room, before) {
  const id = findKey("rooms", room.id)?.player;
  const player = playerOf(room, id);
  if (!player) return;
  const bye = room.rounds.length > before.rounds.length && room.rounds.at(-1)?.byes.includes(player.id);
  const removed = player.removed && !playerOf(before, id)?.removed;
  const finished = room.finished && !before.finished;
  const cutShort = finished && gameUnderWay(before, id) ? ` ${t("room.finish-early")}` : "";
  if (bye || removed || finished) toast(waitingText(room, player) + cutShort);
}

/** The games that wait for whoever plays in this tab. */
function waitingGames() {
  return [...followed].flatMap(([id, { room, justStarted }]) => {
    const key = findKey("rooms", id);
    const game = room && gameUnderWay(room, key?.player);
    return room && key && game ? [{ room, key, justStarted, id: game.id }] : [];
  });
}

function call() {
  // Of two tabs, the one in sight is to go.
  if (document.hidden) return;
  const waiting = waitingGames();
  for (const state of followed.values()) state.justStarted = false;
  for (const { room, key, id, justStarted } of waiting.filter(({ key, id }) => key.visited !== id)) {
    const there = currentPath() === `g/${id}`;
    const known = key.token === acting || keys("rooms", room.id).length === 1;
    if (!known || !(there || ((justStarted || isIn(room)) && !isBusy(room)))) continue;
    amendKey("rooms", { id: room.id, token: key.token, visited: id });
    actAs(key.token);
    if (!there) navigate(`g/${id}`);
    break;
  }
  drawNotice();
}

/**
 * Whether the page is the room's, or one of its games.
 *
 * @param {Room} room
 */
function isIn(room) {
  return isRoomPage(room) || room.rounds.some(({ games }) => games.some(({ id }) => currentPath() === `g/${id}`));
}

/** @param {Room} room */
function isRoomPage({ id, code }) {
  return [id, code].some((name) => currentPath().toLowerCase() === `r/${name}`.toLowerCase());
}

/** @param {Room} room */
function isBusy(room) {
  const typing = document.activeElement?.matches("textarea, input[type=text]:not([readonly])");
  const playing = !isIn(room) && keys("games").some(({ id, done }) => !done && currentPath() === `g/${id}`);
  // The fragment may be a private link that is still being opened.
  return typing || playing || location.hash.includes("key=") || PAGES_WITH_FORMS.test(currentPath());
}

async function drawNotice() {
  const shown = () =>
    waitingGames().find(({ room, id }) => !dismissed.has(id) && currentPath() !== `g/${id}` && !isRoomPage(room));
  if (shown()) await loadStyle("room");
  const game = shown();
  if (!game) return notice?.remove();
  const close = () => {
    dismissed.add(shown()?.id);
    drawNotice();
  };
  notice ??= h("aside", { class: "round-call", "aria-label": t("room.your-game") });
  refresh(
    notice,
    h("strong", { role: "alert" }, t("room.round", { number: game.room.rounds.length })),
    button({ label: t("room.to-game"), primary: true, href: `g/${game.id}` }),
    button({ label: t("common.close"), icon: "close", iconOnly: true, run: close }),
  );
  if (notice.isConnected) return;
  document.body.prepend(notice);
  hold(notice);
}

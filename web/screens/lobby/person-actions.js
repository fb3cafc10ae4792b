/**
 * Challenging and blocking one person, for a profile, a game or a list.
 *
 * @typedef {{ id: string, name?: string | null, bot?: boolean }} Other
 */
import * as lobby from "../../host/lobby.js";
import { button, toast } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { ensurePerson, me } from "../../shell/person.js";
import { navigate } from "../../shell/router.js";
import { look, quietly } from "./calls.js";
import { nameOf } from "./words.js";

/** @type {Map<string, AbortController>} Takes away the last notice about a person, whose Undo is out of date. */
const notices = new Map();

/**
 * @param {Other} person
 * @param {(blocked: boolean) => unknown} changed Also told of an Undo.
 * @param {boolean} [blocked] False ends a block.
 */
export async function block(person, changed, blocked = true) {
  const token = await ensurePerson();
  /** @param {boolean} wanted */
  const set = (wanted) => lobby.setBlocked(token, person.id, wanted).then(() => changed(wanted));
  await set(blocked);
  const notice = new AbortController();
  notices.get(person.id)?.abort();
  notices.set(person.id, notice);
  toast(t(blocked ? "lobby.is-blocked" : "lobby.is-unblocked", { name: nameOf(person) }), {
    undo: () => set(!blocked),
    signal: notice.signal,
  });
}

/** The people whom this tab's person has blocked. */
export async function blockedPeople() {
  return (await look(async (token) => (token ? lobby.blocks(token) : null)).catch(quietly))?.blocked ?? [];
}

/**
 * @param {HTMLElement} row Is filled, and kept up to date.
 * @param {Other} person
 * @param {boolean} blocked
 */
function offer(row, person, blocked) {
  const challenge = () => navigate(`lobby?to=${person.id}`, { state: { name: nameOf(person) } });
  const toggle = () => block(person, (now) => offer(row, person, now), !blocked);
  fill(
    row,
    !blocked && button({ label: t("lobby.challenge"), icon: "people", run: challenge }),
    button({ label: t(blocked ? "lobby.unblock" : "lobby.block"), icon: "block", run: toggle }),
  );
  return row;
}

/**
 * It stays empty for oneself.
 *
 * @param {Other} person
 */
export function personActions(person) {
  const row = h("div", { class: "row" });
  const isThem = (/** @type {Other} */ { id }) => id === person.id;
  if (person.id !== me().id) blockedPeople().then((blocked) => offer(row, person, blocked.some(isThem)));
  return row;
}

/**
 * The same for each person whom one plays in a game. It stays empty for a watcher.
 *
 * @param {Pick<import("../../host/types.js").Game, "id" | "seats">} game
 */
export function opponentActions({ id: game, seats }) {
  const list = h("div", { class: "fields", hidden: true });
  /** @param {import("../../host/types.js").GameOpponent} opponent */
  const group = ({ id, seat, blocked }) => {
    const { name, bot } = seats[seat - 1];
    const person = { id, name: name ?? t("seat.player", { number: seat }), bot };
    const label = h("span", {}, nameOf(person));
    const row = offer(h("div", { class: "row" }), person, blocked);
    return h("div", { class: "field", role: "group", "aria-label": nameOf(person) }, label, row);
  };
  look(async (token) => (token ? (await lobby.opponents(token, game)).opponents : [])).then((opponents) => {
    fill(list, opponents.map(group));
    list.hidden = opponents.length === 0;
  }, quietly);
  return list;
}

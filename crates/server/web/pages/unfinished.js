/**
 * The home page's list of games and rooms to go back to.
 *
 * @typedef {import("../lib/keyring.js").Entry} Entry
 * @typedef {import("../lib/keyring.js").Ring} Ring
 */
import { picture } from "../board/picture.js";
import { headline, seatName } from "../game/words.js";
import { HostError } from "../host/error.js";
import { host } from "../host/index.js";
import { variantName } from "../lib/catalogue.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { keepKey, keys } from "../lib/keyring.js";
import { t } from "../lib/messages.js";

const SHOWN_AT_ONCE = 6;

export async function unfinished() {
  const waiting = /** @type {Ring[]} */ (["rooms", "games"]).flatMap((ring) =>
    keys(ring).flatMap((key) => (key.done ? [] : [{ ring, key }])),
  );
  const list = h("ul", { class: "resumes" });
  const addSome = async () => {
    const items = await Promise.all(waiting.splice(0, SHOWN_AT_ONCE).map(({ ring, key }) => item(ring, key)));
    list.append(...items.flat());
    more.hidden = waiting.length === 0;
  };
  const more = button({ label: t("home.more"), run: addSome });
  do await addSome();
  while (list.childElementCount === 0 && waiting.length > 0);
  return list.childElementCount > 0 && h("section", { class: "shelf" }, h("h2", {}, t("home.resume")), list, more);
}

/**
 * @param {Ring} ring
 * @param {Entry} key
 * @returns {Promise<HTMLElement[]>} One, or none if there is nothing to go back to.
 */
async function item(ring, key) {
  const putAway = () => keepKey(ring, { ...key, done: true });
  try {
    const link = await (ring === "games" ? gameLink(key) : roomLink(key));
    if (!link) {
      putAway();
      return [];
    }
    const hide = () => {
      putAway();
      element.remove();
    };
    const element = h("li", {}, link, button({ label: t("home.hide"), icon: "close", iconOnly: true, run: hide }));
    return [element];
  } catch (error) {
    if (!(error instanceof HostError)) throw error;
    if (!error.passing) putAway();
    return [];
  }
}

/** @param {Entry} key */
async function gameLink(key) {
  const game = await host.game(key);
  if (game.status.over) return null;
  const names = game.seats.map((_, index) => seatName(game, index + 1)).join(" – ");
  return resumeLink(`g/${game.id}`, picture(game.scene), variantName(game.game), names, headline(game));
}

/** @param {Entry} key */
async function roomLink(key) {
  const room = await host.room(key);
  const title = room.title || t("room.untitled");
  return resumeLink(`r/${room.id}`, icon("people"), title, variantName(room.game), room.code);
}

/**
 * @param {string} href
 * @param {Element} drawing
 * @param {string} title
 * @param {string} detail
 * @param {string} state
 */
export function resumeLink(href, drawing, title, detail, state) {
  const words = h("div", {}, h("strong", {}, title), h("span", {}, detail), h("em", {}, state));
  return h("a", { class: "card resume", href }, h("div", { class: "frame" }, drawing), words);
}

/**
 * The home page's list of games and rooms to go back to.
 *
 * @import { Entry, Ring } from "../../shell/keyring.js"
 */
import { picture } from "../../board/picture.js";
import { HostError } from "../../host/error.js";
import { host } from "../../host/index.js";
import { button, guarded } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { t } from "../../lib/messages.js";
import { removable } from "../../lib/removable.js";
import { variantName } from "../../shell/catalogue.js";
import { amendKey, keys, RINGS } from "../../shell/keyring.js";
import { headline, seatName } from "../game/words.js";

const SHOWN_AT_ONCE = 6;

export async function unfinished() {
  // Several people's keys may lead to one place, which then asks who is playing.
  const places = RINGS.flatMap((ring) =>
    keys(ring)
      .filter(({ done }) => !done)
      .filter((key, index, all) => all.findIndex(({ id }) => id === key.id) === index)
      .map((key) => ({ ring, key })),
  );
  const [shown, hidden] = [false, true].map((wanted) => places.filter(({ key }) => Boolean(key.hidden) === wanted));
  const [list, drawer] = [shown, hidden].map((some) => cards(some, SHOWN_AT_ONCE, ({ ring, key }) => item(ring, key)));
  await list.addSome();
  const summary = h("summary", {}, t("home.hidden"));
  const details = hidden.length > 0 && h("details", { class: "drawer" }, summary, drawer.elements);
  if (details) details.addEventListener("toggle", guarded(drawer.addSome), { once: true });
  if (list.elements[0].childElementCount === 0) return details;
  return h("section", { class: "shelf" }, h("h2", {}, t("home.resume")), list.elements, details);
}

/**
 * A list that fetches its cards a few at a time.
 *
 * @template Source
 * @param {Source[]} waiting
 * @param {number} atOnce
 * @param {(source: Source) => Promise<Element | Element[]>} itemOf
 */
export function cards(waiting, atOnce, itemOf) {
  const list = h("ul", { class: "resumes" });
  const addSome = async () => {
    const before = list.childElementCount;
    while (list.childElementCount === before && waiting.length > 0) {
      const items = await Promise.all(waiting.splice(0, atOnce).map(itemOf));
      list.append(...items.flat());
    }
    more.hidden = waiting.length === 0;
  };
  const more = button({ label: t("home.more"), run: addSome });
  more.hidden = true;
  return { elements: [list, more], addSome };
}

/**
 * @param {Ring} ring
 * @param {Entry} key
 * @returns {Promise<HTMLElement[]>} One, or none if there is nothing to go back to.
 */
async function item(ring, key) {
  /** @param {Partial<Entry>} change */
  const amend = (change) => {
    for (const entry of keys(ring, key.id)) amendKey(ring, { ...entry, ...change });
  };
  const remove = () => {
    amend({ hidden: true });
    return () => amend({ hidden: false });
  };
  try {
    const link = await linkTo(ring, key);
    if (link && key.hidden) return [h("li", {}, link)];
    if (link) return [removable(link, { label: t("home.hide"), removed: t("home.hidden"), remove })];
  } catch (error) {
    if (!(error instanceof HostError)) throw error;
    // Any other refusal may be a proxy's, or the work of a moment.
    if (!["not-found", "not-on-device"].includes(error.code)) return [];
  }
  amend({ done: true });
  return [];
}

/** @type {(ring: Ring, key: Entry) => Promise<HTMLElement | null>} */
async function linkTo(ring, key) {
  if (ring === "games") return host.game(key).then((game) => (game.status.over ? null : gameCard(game)));
  const { id, title, game, code } = await host.room(key);
  return resumeLink(`r/${id}`, icon("people"), title || t("room.untitled"), variantName(game), code);
}

/**
 * @param {import("../../host/server.js").Game} game
 * @param {...(string | undefined)} facts They follow the players' names.
 */
export function gameCard(game, ...facts) {
  const names = game.seats.map((_, index) => seatName(game, index + 1)).join(" – ");
  const detail = [names, ...facts].filter(Boolean).join(" · ");
  return resumeLink(`g/${game.id}`, picture(game.scene), variantName(game.game), detail, headline(game));
}

/**
 * @param {string} href
 * @param {Element} drawing
 * @param {string} title
 * @param {string} detail
 * @param {string} state
 */
function resumeLink(href, drawing, title, detail, state) {
  const words = h("div", {}, h("strong", {}, title), h("span", {}, detail), h("em", {}, state));
  return h("a", { class: "card resume", href }, h("div", { class: "frame" }, drawing), words);
}

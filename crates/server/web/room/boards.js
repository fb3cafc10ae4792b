/**
 * The latest round's games, live on one screen.
 *
 * @typedef {import("../host/types.js").Game} Game
 * @typedef {import("../host/types.js").Room} Room
 */
import { picture } from "../board/picture.js";
import { seatMark } from "../board/shapes.js";
import { headline, seatName } from "../game/words.js";
import { host } from "../host/index.js";
import { button, menu } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { t } from "../lib/messages.js";

export class Boards {
  element = h("ul", { class: "boards" });
  /** @type {Map<string, { item: HTMLElement, link: HTMLElement, settle: HTMLElement, game?: Game }>} */
  #cards = new Map();
  #token;

  /** @param {string} token The organiser's. */
  constructor(token) {
    this.#token = token;
  }

  /** @param {Room} room */
  setRoom({ rounds }) {
    const ids = rounds.at(-1)?.games.map(({ id }) => id) ?? [];
    const items = ids.map((id) => this.#card(id).item);
    if (items[0] !== this.element.firstChild) fill(this.element, items);
  }

  /** @param {Game} game */
  setGame(game) {
    const card = this.#card(game.id);
    card.game = game;
    card.settle.hidden = game.status.over;
    card.item.classList.toggle("over", game.status.over);
    fill(
      card.link,
      h("div", { class: "frame" }, picture(game.scene)),
      game.seats.map((_, index) => h("strong", {}, seatMark(index + 1), " ", seatName(game, index + 1))),
      h("span", {}, headline(game)),
    );
  }

  /** @param {string} id */
  #card(id) {
    let card = this.#cards.get(id);
    if (!card) {
      const link = h("a", { href: `g/${id}` }, t("room.board"));
      const settle = button({ label: t("room.settle"), run: () => this.#settle(id) });
      card = { item: h("li", { class: "card" }, link, settle), link, settle };
      this.#cards.set(id, card);
    }
    return card;
  }

  /** @param {string} id */
  #settle(id) {
    const { game } = this.#card(id);
    if (!game) return;
    const rule = (/** @type {number | null} */ winner) => () =>
      host.act({ id, token: this.#token }, "ruling", { winner });
    const wins = [1, 2].map((seat) => ({ label: t("game.wins", { name: seatName(game, seat) }), run: rule(seat) }));
    menu(t("room.settle"), [...wins, { label: t("game.draw"), run: rule(null) }], t("room.settle-help"));
  }
}

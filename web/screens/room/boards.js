/**
 * The latest round's games, live on one screen.
 *
 * @import { Game } from "../../host/server.js"
 * @import { Room } from "../../host/types.js"
 */
import { picture } from "../../board/picture.js";
import { seatMark } from "../../board/shapes.js";
import { button } from "../../lib/controls.js";
import { fill, h, refresh } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { headline, seatName } from "../game/words.js";

export class Boards {
  element = h("ul", { class: "boards" });
  /** @type {Map<string, { item: HTMLElement, link: HTMLElement, action: HTMLElement }>} */
  #cards = new Map();
  #settle;

  /** @param {(game: string) => void} settle */
  constructor(settle) {
    this.#settle = settle;
  }

  /** @param {Room} room */
  setRoom({ rounds, finished }) {
    const items = (rounds.at(-1)?.games ?? []).map(({ id, over }) => {
      const { item, action } = this.#card(id);
      const label = over ? t("room.correct") : t("room.settle");
      refresh(action, button({ label, disabled: finished, run: () => this.#settle(id) }));
      return item;
    });
    this.element.classList.toggle("many", items.length > 6);
    if (items[0] !== this.element.firstChild) fill(this.element, items);
  }

  /** @param {Game} game */
  setGame(game) {
    const card = this.#card(game.id);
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
      const action = h("div");
      card = { item: h("li", { class: "card" }, link, action), link, action };
      this.#cards.set(id, card);
    }
    return card;
  }
}

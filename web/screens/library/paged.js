import { button } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";

export const PAGE = 30;

/**
 * A long list, drawn a page at a time.
 *
 * @template Item
 * @param {string} className
 * @param {Item[]} items
 * @param {(item: Item) => Element} draw
 * @param {number} [shown] How many at first.
 */
export function paged(className, items, draw, shown = PAGE) {
  const list = h("ul", { class: className }, items.slice(0, shown).map(draw));
  const addPage = () => {
    const added = items.slice(list.childElementCount, list.childElementCount + PAGE).map(draw);
    list.append(...added);
    more.hidden = list.childElementCount === items.length;
    added[0].querySelector("a")?.focus();
  };
  const more = button({ label: t("home.more"), run: addPage });
  more.hidden = shown >= items.length;
  return h("div", {}, list, more);
}

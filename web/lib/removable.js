import { button, menu } from "./controls.js";
import { fill, h } from "./dom.js";
import { t } from "./messages.js";

/**
 * A list's item with a cross. Once removed it leaves a gap with Undo, so that its neighbours stay where they are.
 *
 * @param {Element} content
 * @param {object} how
 * @param {string} how.label Of the cross.
 * @param {string} how.removed What the gap says.
 * @param {() => () => unknown} how.remove Gives the way to bring it back.
 * @param {string} [how.confirm] Asks first, with this as the answer that removes it.
 */
export function removable(content, { label, removed, remove, confirm }) {
  const item = h("li");
  /** @type {(...children: Element[]) => void} */
  const replace = (...children) => {
    fill(item, children);
    item.querySelector("button")?.focus({ preventScroll: true });
  };
  const run = () => {
    const bringBack = remove();
    const undo = () => {
      bringBack();
      replace(content, cross);
    };
    item.style.minHeight = `${item.getBoundingClientRect().height}px`;
    const undoButton = button({ label: t("game.undo"), icon: "undo", run: undo });
    replace(h("div", { class: "row gap" }, undoButton, h("span", { role: "status" }, removed)));
  };
  const ask = () => menu(label, [{ label: confirm ?? "", primary: true, run }, { label: t("common.cancel") }]);
  const cross = button({ label, icon: "close", iconOnly: true, run: confirm ? ask : run });
  item.append(content, cross);
  return item;
}

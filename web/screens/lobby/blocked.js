/** The people whom one has blocked, for the page You. */
import { button } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { block, blockedPeople } from "./person-actions.js";
import { nameOf } from "./words.js";

/** It stays hidden while there are none. */
export function blockedList() {
  const panel = h("section", { class: "panel", hidden: true });
  const draw = async () => {
    const rows = (await blockedPeople()).map((person) =>
      h("li", {}, nameOf(person), button({ label: t("lobby.unblock"), run: () => block(person, draw, false) })),
    );
    panel.hidden = rows.length === 0;
    fill(panel, h("h2", {}, t("lobby.blocked")), h("p", {}, t("lobby.blocked-help")), h("ul", { class: "keys" }, rows));
  };
  draw();
  return panel;
}

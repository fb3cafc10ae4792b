/** The players' names, which the page of a game and its pictures share. */
import { field } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { settings } from "../../lib/settings.js";

/**
 * The names in a served game. A game against the computer asks for none, so the player's usual one is taken.
 *
 * @param {import("../../host/server.js").Game} game
 */
export function servedNames({ seats, yours }) {
  return seats.map(({ kind, level, name }, index) => {
    if (kind === "engine") return t("seat.computer", { level: level ?? 10 });
    return name ?? (yours.length === 1 && yours[0] === index + 1 ? settings().name : "");
  });
}

/**
 * @param {string[]} names Changed in place.
 * @param {() => void} changed
 */
export function nameFields(names, changed) {
  return names.map((name, index) => {
    const rename = () => {
      names[index] = input.value;
      changed();
    };
    const input = h("input", { type: "text", maxlength: 40, value: name, onchange: rename });
    return field(t("print.player", { number: index + 1 }), input);
  });
}

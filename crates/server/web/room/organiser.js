/**
 * What only a room's organiser can do.
 *
 * @typedef {import("../host/types.js").Room} Room
 * @typedef {import("../host/types.js").Key} Key
 */
import { host } from "../host/index.js";
import { button, checkbox, dialog, field, form, guarded, menu, submitButton } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/messages.js";
import { invitation } from "../lib/share.js";

/**
 * @param {Room} room
 * @param {Key} key
 */
export function organiserControls(room, key) {
  const number = room.rounds.length + 1;
  const playing = room.rounds.at(-1)?.games.filter(({ over }) => !over).length ?? 0;
  const present = room.players.filter(({ removed }) => !removed).length;
  const ready = playing === 0 && present >= 2 && (room.more_rounds || number === 1);
  const state =
    playing > 0
      ? t("room.still-playing", { count: playing })
      : ready || number === 1
        ? t("room.present", { count: present })
        : t("room.finished");
  const showCode = async () => dialog(t("room.how-to-join"), await invitation(`r/${room.code}`, room.code));
  return [
    h("p", { role: "status" }, state),
    h(
      "div",
      { class: "row" },
      button({
        label: t("room.start", { number }),
        icon: "next",
        primary: true,
        disabled: !ready,
        run: () => host.startRound(key, number),
      }),
      number > 1 && button({ label: room.code, icon: "link", run: showCode }),
      checkbox(t("room.hints"), room.hints, (hints) => guarded(() => host.allowHints(key, hints))()),
    ),
  ];
}

/**
 * @param {Room} room
 * @param {Key} key
 * @param {number} player
 */
export function editPlayer(room, key, player) {
  const name = room.players.find(({ id }) => id === player)?.name ?? "";
  const input = h("input", { type: "text", required: true, maxlength: 40, value: name });
  const rename = async () => {
    await host.renamePlayer(key, player, input.value.trim());
    slip.close();
  };
  const remove = () => {
    slip.close();
    const confirm = { label: t("room.remove"), primary: true, run: () => host.removePlayer(key, player) };
    menu(name, [confirm, { label: t("common.cancel") }], t("room.remove-help"));
  };
  const buttons = h(
    "div",
    { class: "row choices" },
    button({ label: t("room.remove"), run: remove }),
    submitButton(t("room.rename")),
  );
  const slip = dialog(name, form("fields", rename, field(t("room.nickname"), input), buttons));
}

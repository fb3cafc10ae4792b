/** Naming the people who play on this device. */
import { inkName } from "../../board/describe.js";
import { dialog, field, form, submitButton } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";

/**
 * @param {import("./page.js").Table} table
 * @returns {import("../../lib/controls.js").Action | false}
 */
export function namesAction({ session }) {
  const { yours, in_room: inRoom } = session.game;
  return yours.length > 0 && !inRoom && { label: t("game.names"), icon: "pencil", run: () => askForNames(session) };
}

/** @param {import("./session.js").Session} session */
function askForNames(session) {
  const { yours, seats } = session.game;
  const inputs = yours.map((seat) => {
    const { name } = seats[seat - 1];
    return h("input", { type: "text", maxlength: 40, required: name !== null, value: name });
  });
  const save = async () => {
    for (const [index, { value }] of inputs.entries()) {
      if (value.trim()) await session.act("rename", { seat: yours[index], name: value });
    }
    slip.close();
  };
  const fields = inputs.map((input, index) => field(inkName(yours[index]), input));
  const slip = dialog(t("game.names"), form("fields", save, fields, submitButton(t("game.names-save"))));
}

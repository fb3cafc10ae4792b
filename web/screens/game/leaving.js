/**
 * Giving a game up, or calling it off before it has begun.
 *
 * @import { Action } from "../../lib/controls.js"
 * @import { Table } from "./page.js"
 */
import { menu } from "../../lib/controls.js";
import { t } from "../../lib/messages.js";
import { spokenName } from "./words.js";

/**
 * @param {Table} table
 * @returns {Action}
 */
export function resignAction(table) {
  const { session } = table;
  const ask = () => {
    const { game } = session;
    const seat = resigning(game) ?? 1;
    const resign = { label: t("game.resign-yes"), primary: true, run: () => session.act("resign", { seat }) };
    const text = game.yours.length > 1 ? t("game.resign-for", { name: spokenName(game, seat) }) : t("game.resign-sure");
    menu(t("game.resign"), [resign, game.may_call_off && callOff(table), { label: t("count.play-on") }], text);
  };
  return { label: t("game.resign"), icon: "flag", disabled: !resigning(session.game), run: ask };
}

/**
 * @param {Table} table
 * @returns {Action | false}
 */
export function callOffAction(table) {
  const choices = [{ ...callOff(table), primary: true }, { label: t("count.play-on") }];
  const run = () => menu(t("game.call-off"), choices, t("game.call-off-help"));
  return table.session.game.may_call_off && { label: t("game.call-off"), icon: "close", run };
}

/** @param {Table} table */
function callOff({ session }) {
  return { label: t("game.call-off-yes"), run: () => session.act("call-off") };
}

/**
 * The seat that a resignation from this device would give up.
 *
 * @param {import("../../host/server.js").Game} game
 */
function resigning({ yours, status }) {
  const left = yours.filter((seat) => !status.out?.includes(seat));
  return left.find((seat) => seat === status.to_move) ?? left.at(0);
}

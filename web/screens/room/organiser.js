/**
 * What only a room's organiser can do to it and to its games.
 *
 * @import { Key } from "../../host/server.js"
 * @import { Room } from "../../host/types.js"
 */
import { host } from "../../host/index.js";
import { button, checkbox, dialog, menu, toast } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { forgetKeys } from "../../shell/keyring.js";
import { navigate, pageSignal } from "../../shell/router.js";
import { invitation } from "../../shell/share.js";
import { playerOf } from "./follow.js";
import { restingText } from "./standings.js";

/**
 * Every control is always there, and above the words that change, so that none moves.
 *
 * @param {Room} room
 * @param {Key} key
 */
export function organiserControls(room, key) {
  const number = room.rounds.length + 1;
  const playing = room.rounds.at(-1)?.games.filter(({ over }) => !over).length ?? 0;
  const showCode = async () => dialog(t("room.how-to-join"), await invitation(`r/${room.code}`, room.code));
  const reopen = () => host.changeRoom(key, { finished: false });
  const finish = async () => {
    await host.changeRoom(key, { finished: true });
    toast(t("room.is-finished"), { undo: reopen, signal: pageSignal() });
  };
  const askToFinish = () => {
    const help = `${playing > 0 ? t("room.finish-early") : ""} ${t("room.finish-help")}`;
    menu(
      t("room.finish"),
      [{ label: t("room.finish"), primary: true, run: finish }, { label: t("common.cancel") }],
      help,
    );
  };
  return [
    h(
      "div",
      { class: "room-controls" },
      button({
        label: t("room.start", { number }),
        icon: "next",
        primary: true,
        disabled: playing > 0 || !room.more_rounds,
        run: () => host.startRound(key, number),
      }),
      button({ label: room.code, icon: "link", run: showCode }),
      room.finished
        ? button({ label: t("room.reopen"), icon: "again", run: reopen })
        : button({ label: t("room.finish"), icon: "flag", run: askToFinish }),
      checkbox(t("room.hints"), room.hints, (hints) => host.changeRoom(key, { hints })),
      checkbox(t("room.lock"), room.locked, (locked) => host.changeRoom(key, { locked })),
    ),
    h("p", { role: "status" }, stateText(room, playing)),
  ];
}

/**
 * @param {Room} room
 * @param {number} playing
 */
function stateText(room, playing) {
  if (room.finished) return t("room.is-finished");
  if (playing > 0)
    return `${t("room.still-playing", { count: playing })} ${restingText(room, room.rounds.at(-1)?.byes)}`;
  const count = room.players.filter(({ removed, absent }) => !removed && !absent).length;
  return room.more_rounds || count < 2 ? t("room.present", { count }) : t("room.no-rounds");
}

/**
 * @param {string} id
 * @returns {import("../../lib/controls.js").Action[]}
 */
export function downloads(id) {
  const [code] = id.split("-");
  return /** @type {const} */ (["standings.csv", "games.pgn"]).map((file) => {
    const [, format] = file.split(".");
    const href = host.roomFileAddress(id, file);
    return { label: t(`room.${format}`), icon: "download", href, download: `${code}.${format}` };
  });
}

/** @param {Key} key */
export function askToDelete(key) {
  const run = async () => {
    await host.deleteRoom(key);
    forgetKeys(({ token }) => token === key.token);
    navigate("", { replace: true });
    toast(t("room.deleted"));
  };
  const keep = button({ label: t("common.cancel"), primary: true, run: () => slip.close() });
  const slip = dialog(
    t("room.delete"),
    h("p", {}, t("room.delete-help")),
    h("div", { class: "row" }, downloads(key.id).map(button)),
    h("div", { class: "row choices" }, button({ label: t("room.delete-now"), run }), keep),
  );
}

/**
 * Lets the organiser end a game with a result, or correct the one that it has.
 *
 * @param {Room} room
 * @param {string | undefined} token The organiser's.
 * @param {string} id The game's.
 */
export function settle(room, token, id) {
  const game = room.rounds.flatMap(({ games }) => games).find((game) => game.id === id);
  if (!game) return;
  /** @param {number | null} player */
  const rule = (player) => host.act({ id, token }, "ruling", { winner: player && game.players.indexOf(player) + 1 });
  const choices = [...game.players, null].map((player) => ({
    label: player ? t("game.wins", { name: playerOf(room, player)?.name ?? "" }) : t("game.draw"),
    pressed: game.over ? player === game.winner : undefined,
    async run() {
      await rule(player);
      if (game.over && player !== game.winner) toast(t("room.corrected"), { undo: () => rule(game.winner) });
    },
  }));
  if (game.over) menu(t("room.correct"), choices, t("room.correct-help"));
  else menu(t("room.settle"), choices, t("room.settle-help"));
}

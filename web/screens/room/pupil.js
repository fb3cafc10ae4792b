/**
 * What a room says to its players, and to those who have yet to join.
 *
 * @import { Key } from "../../host/server.js"
 * @import { Player, Room } from "../../host/types.js"
 */
import { host } from "../../host/index.js";
import { button, checkbox, dialog, field, form, submitButton, toast } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { changeSettings } from "../../lib/settings.js";
import { actAs, forgetKeys, joiningKey, keys } from "../../shell/keyring.js";
import { navigate, pageSignal } from "../../shell/router.js";
import { showPrivateLink } from "../../shell/share.js";
import { nextPlayer, switchPlayer } from "../../shell/who.js";
import { nameInput } from "../setup/players.js";
import { gameUnderWay, playerOf, waitingText } from "./follow.js";

/** @param {Key} key */
function openAs({ id, token }) {
  actAs(token);
  navigate(`r/${id}`, { replace: true });
}

/**
 * The way in, and the way back for those who have played on this device.
 *
 * @param {Room} room
 */
export function entrance(room) {
  const known = keys("rooms", room.id).flatMap((key) => {
    const player = playerOf(room, key.player);
    return player ? [{ key, player }] : [];
  });
  const closed =
    (room.finished && t("room.is-finished")) ||
    (known.some(({ player }) => player.removed) && t("room.removed-here")) ||
    (room.locked && t("error.room-locked"));
  const returns = known
    .filter(({ player }) => !player.removed)
    .map(({ key, player }) => button({ label: t("room.i-am", { name: player.name }), run: () => openAs(key) }));
  return [
    closed ? h("p", { role: "status" }, closed) : joinForm(room),
    returns.length > 0 && h("div", { class: "row" }, returns),
  ];
}

/** @param {Room} room */
function joinForm({ id }) {
  const input = nameInput(true);
  const join = async () => {
    const name = input.value.trim();
    await host.joinRoom(joiningKey("rooms", id), name);
    changeSettings({ name });
    navigate(`r/${id}`, { replace: true });
  };
  return form("row link-row", join, field(t("room.nickname"), input), submitButton(t("room.join")));
}

/**
 * @param {Room} room
 * @param {Player} player
 * @param {Required<Key>} key
 * @param {boolean} shared Whether this browser holds others' keys too.
 */
export function playerState(room, player, key, shared) {
  const game = gameUnderWay(room, player.id);
  const away = player.absent && !player.removed && !room.finished && !game;
  const onward = away
    ? { label: t("room.i-am-back"), run: () => host.reportAbsence(key, false) }
    : { label: t("room.to-game"), href: game && `g/${game.id}`, disabled: !game };
  return [
    h("h2", {}, t("room.hello", { name: player.name })),
    h("p", { role: "status" }, game ? t("room.your-game") : waitingText(room, player)),
    h(
      "div",
      { class: "room-controls" },
      button({ ...onward, primary: true }),
      button({ label: t("share.private"), icon: "key", run: () => showPrivateLink(`r/${room.id}`, key.token) }),
      // Leaving would be a way to join again under a new name.
      button({ label: t("room.leave"), disabled: player.removed, run: () => askToLeave(key) }),
      shared && button(switchPlayer()),
    ),
  ];
}

/**
 * Frees a shared device for the next pupil.
 *
 * @param {Required<Key>} key
 */
function askToLeave(key) {
  let absent = true;
  /** @param {boolean} forget */
  const leave = (forget) => async () => {
    const { you, finished, players } = await host.room(key);
    const marks = absent && !finished && players.some((player) => player.id === you && !player.absent);
    if (marks) await host.reportAbsence(key, true);
    const bringBack = forgetKeys(({ token }) => forget && token === key.token);
    changeSettings({ name: "" });
    actAs("");
    nextPlayer();
    const undo = async () => {
      bringBack();
      if (marks) await host.reportAbsence(key, false);
      openAs(key);
    };
    // It must not outlast the next pupil's joining.
    toast(t("room.has-left"), { undo, signal: pageSignal() });
  };
  dialog(
    t("room.leave"),
    h("p", {}, t("room.leave-help")),
    checkbox(t("room.leave-absent"), absent, (checked) => {
      absent = checked;
    }),
    h(
      "div",
      { class: "menu" },
      button({ label: t("room.leave-for-now"), primary: true, run: leave(false) }),
      button({ label: t("room.leave-and-forget"), run: leave(true) }),
    ),
    h("p", { class: "aside" }, t("room.forget-help")),
  );
}

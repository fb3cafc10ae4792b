/**
 * What a room says to its players, and to those who have yet to join.
 *
 * @typedef {import("../host/types.js").Room} Room
 */
import { host } from "../host/index.js";
import { button, field, form, submitButton } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { joiningKey } from "../lib/keyring.js";
import { t } from "../lib/messages.js";
import { navigate } from "../lib/router.js";
import { changeSettings } from "../lib/settings.js";
import { nameInput } from "../setup/players.js";
import { currentPairing } from "./rounds.js";

/** @param {Room} room */
export function joinForm({ id }) {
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
 * @param {number} you
 */
export function playerState(room, you) {
  const player = room.players.find(({ id }) => id === you);
  const game = currentPairing(room, you);
  const playing = game && !game.over;
  return [
    h("h2", {}, t("room.hello", { name: player?.name ?? "" })),
    h("p", { role: "status" }, playing ? t("room.your-game") : waitingText(room, you, player?.removed ?? true)),
    playing && button({ label: t("room.to-game"), primary: true, href: `g/${game.id}` }),
  ];
}

/**
 * @param {Room} room
 * @param {number} you
 * @param {boolean} removed
 */
function waitingText({ rounds, more_rounds: more }, you, removed) {
  const round = rounds.at(-1);
  if (removed) return t("room.removed");
  if (round?.over && !more) return t("room.finished");
  return round && !round.over && round.byes.includes(you) ? t("room.bye") : t("room.wait");
}

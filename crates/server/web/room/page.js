/**
 * A room's page, for its organiser, its players and anybody who has the code.
 *
 * @typedef {import("../host/types.js").Room} Room
 */
import { host } from "../host/index.js";
import { variantName } from "../lib/catalogue.js";
import { button } from "../lib/controls.js";
import { h, refresh } from "../lib/dom.js";
import { findKey, keepKey } from "../lib/keyring.js";
import { t } from "../lib/messages.js";
import { invitation, showPrivateLink } from "../lib/share.js";
import { openWithKey } from "../lib/unlock.js";
import { Boards } from "./boards.js";
import { editPlayer, organiserControls } from "./organiser.js";
import { joinForm, playerState } from "./pupil.js";
import { goToNewGame } from "./rounds.js";
import { results, standings } from "./standings.js";

/** @param {import("../lib/router.js").Page} page */
export default async function roomPage(page) {
  const { found, key } = await openWithKey({
    id: page.params.id,
    fetch: host.room,
    opens: (room) => room.organiser || room.you !== null,
    tokens: (room) => [findKey("rooms", room.id)],
  });
  const { id, code, organiser, you } = found;
  const { token } = key;
  if (token) keepKey("rooms", { id, token, player: you ?? undefined, done: false });
  let room = found;

  const boards = organiser && token ? new Boards(token) : null;
  const lobby =
    organiser &&
    h("div", { class: "panel lobby" }, h("h2", {}, t("room.how-to-join")), await invitation(`r/${code}`, code));
  const state = h("div", { class: "panel room-state" }, !token && joinForm(room));
  const offline = h(
    "p",
    { class: "caution", role: "status", hidden: true },
    `${t("game.offline")} ${t("game.will-catch-up")}`,
  );
  const [tableTitle, table, rounds] = [h("h2"), h("div"), h("div", { class: "panel rounds" })];
  const extras = h(
    "div",
    { class: "row" },
    organiser &&
      button({
        label: t("room.csv"),
        icon: "download",
        href: host.roomFileAddress(id, "standings.csv"),
        download: `${code}.csv`,
      }),
    organiser &&
      button({
        label: t("room.pgn"),
        icon: "download",
        href: host.roomFileAddress(id, "games.pgn"),
        download: `${code}.pgn`,
      }),
    token && button({ label: t("share.private"), icon: "key", run: () => showPrivateLink(`r/${id}`, token) }),
  );

  const draw = () => {
    if (organiser) refresh(state, organiserControls(room, key));
    else if (you !== null) refresh(state, playerState(room, you));
    if (lobby) lobby.hidden = room.rounds.length > 0;
    boards?.setRoom(room);
    refresh(tableTitle, room.rounds.length > 0 ? t("room.standings") : t("game.players"));
    refresh(table, standings(room, you, organiser ? (player) => editPlayer(room, key, player) : null));
    refresh(rounds, results(room));
    rounds.hidden = room.rounds.length === 0;
  };

  const title = room.title || t("room.untitled");
  draw();
  page.show(
    title,
    h(
      "div",
      { class: "sheet room" },
      h(
        "div",
        { class: "hero" },
        h("h1", {}, title),
        h("p", {}, `${variantName(room.game)} · ${t(`system.${room.system}`)}`),
      ),
      offline,
      state,
      boards?.element,
      h("div", { class: "pair" }, lobby, h("div", { class: "panel" }, tableTitle, table, extras), rounds),
    ),
  );
  host.watchRoom(id, organiser, {
    signal: page.signal,
    connection(connected) {
      offline.hidden = connected;
    },
    message(message) {
      if (message.type === "board") return boards?.setGame(message.game);
      room = message.room;
      draw();
      goToNewGame(room);
    },
  });
}

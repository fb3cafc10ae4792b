/** A room's page, for its organiser, its players and anybody who has the code. */

import { button, hero } from "../../lib/controls.js";
import { h, refresh } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { variantName } from "../../shell/catalogue.js";
import { invitation, showPrivateLink } from "../../shell/share.js";
import { openRoom, switchPlayer } from "../../shell/who.js";
import { Boards } from "./boards.js";
import { listenForRounds } from "./call.js";
import { followRoom, playerOf } from "./follow.js";
import { askToDelete, downloads, organiserControls, settle } from "./organiser.js";
import { editPlayer } from "./players.js";
import { entrance, playerState } from "./pupil.js";
import { removedPlayers, results, standings } from "./standings.js";

/** @param {import("../../shell/router.js").Page} page */
export default async function roomPage(page) {
  const { found, key: opener, shared } = await openRoom(page);
  if (page.signal.aborted) return;
  const { id, code, organiser, you } = found;
  const key = { id, token: opener.token ?? "" };
  let room = found;

  const edit = organiser ? (/** @type {number} */ player) => editPlayer(room, key, room.players[player - 1]) : null;
  const rule = organiser ? (/** @type {string} */ game) => settle(room, key.token, game) : null;
  const boards = rule && new Boards(rule);
  const lobby =
    organiser &&
    h("div", { class: "panel lobby" }, h("h2", {}, t("room.how-to-join")), await invitation(`r/${code}`, code));
  const state = h("div", { class: "panel room-state" });
  const offline = h(
    "p",
    { class: "caution room-offline", role: "status", hidden: true },
    `${t("game.offline")} ${t("game.will-catch-up")}`,
  );
  const [tableTitle, table, rounds] = [h("h2"), h("div"), h("div", { class: "panel rounds" })];
  const removedList = h("ul", { class: "register" });
  // Closed at first, since this screen is often the class's projector.
  const removed = organiser && h("details", {}, h("summary", {}, t("room.removed-players")), removedList);
  const extras =
    organiser &&
    h(
      "div",
      { class: "row room-extras" },
      downloads(id).map(button),
      button({ label: t("share.private"), icon: "key", run: () => showPrivateLink(`r/${id}`, key.token) }),
      shared && button(switchPlayer()),
      button({ label: t("room.delete"), icon: "close", run: () => askToDelete(key) }),
    );

  const draw = () => {
    const player = playerOf(room, you);
    if (organiser) refresh(state, organiserControls(room, key));
    else refresh(state, player ? playerState(room, player, key, shared) : entrance(room));
    if (lobby) lobby.hidden = room.rounds.length > 0;
    boards?.setRoom(room);
    const ranked = room.finished ? t("room.final-standings") : t("room.standings");
    refresh(tableTitle, room.rounds.length > 0 ? ranked : t("game.players"));
    refresh(table, standings(room, you, edit));
    refresh(removedList, removedPlayers(room, edit));
    if (removed) removed.hidden = removedList.childElementCount === 0;
    refresh(rounds, results(room, rule));
    rounds.hidden = room.rounds.length === 0;
  };

  const title = room.title || t("room.untitled");
  const heading = hero(title, `${variantName(room.game)} · ${t(`system.${room.system}`)}`);
  draw();
  page.show(
    title,
    h(
      "div",
      { class: "sheet room" },
      heading,
      offline,
      state,
      boards?.element,
      h("div", { class: "pair" }, lobby, h("div", { class: "panel" }, tableTitle, table, removed), rounds),
      extras,
    ),
  );
  followRoom(id, organiser, {
    signal: page.signal,
    connection(connected) {
      offline.hidden = connected;
    },
    message(message) {
      if (message.type === "board") return boards?.setGame(message.game);
      room = message.room;
      draw();
    },
    gone() {
      const home = button({ label: t("common.home"), href: "", primary: true });
      page.show(title, h("div", { class: "sheet" }, heading, h("p", { role: "alert" }, t("room.deleted")), home));
    },
  });
  listenForRounds();
}

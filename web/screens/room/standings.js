/**
 * A room's table and its results.
 *
 * @import { Room } from "../../host/types.js"
 * @typedef {((player: number) => void) | null} Edit What a press on a name does, for the organiser.
 */
import { table } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { language, listed, t } from "../../lib/messages.js";
import { playerOf } from "./follow.js";

/**
 * A name, with a word on why its player is not being paired.
 *
 * @param {Room} room
 * @param {number} id
 * @param {Edit} edit
 */
function named(room, id, edit) {
  const { name = "", removed, absent } = playerOf(room, id) ?? {};
  const attributes = { type: "button", class: "plain", "data-key": id, "aria-label": t("room.edit", { name }) };
  return [
    edit ? h("button", { ...attributes, onclick: () => edit(id) }, name) : name,
    (removed || absent) && h("small", {}, removed ? t("room.tag-removed") : t("room.tag-absent")),
  ];
}

/**
 * The table of points, or before the first round a register of names.
 *
 * @param {Room} room
 * @param {number | null} you
 * @param {Edit} edit
 */
export function standings(room, you, edit) {
  if (room.standings.length === 0) return h("p", {}, t("room.nobody"));
  if (room.rounds.length === 0) {
    const items = room.standings.map(({ player }) =>
      h("li", { "aria-current": player === you && "true" }, named(room, player, edit)),
    );
    return h("ol", { class: "register" }, items);
  }
  const heads = [t("room.rank"), t("count.player"), t("room.points"), t("room.record"), t("room.tiebreak")];
  const rows = room.standings.map(({ rank, player, points, wins, draws, losses, byes, tiebreak }) =>
    h(
      "tr",
      { "aria-current": player === you && "true" },
      h("td", {}, `${rank}`),
      h(
        "th",
        { scope: "row" },
        named(room, player, edit),
        byes > 0 && h("small", {}, t("room.bye-count", { count: byes })),
      ),
      h("td", {}, h("strong", {}, points.toLocaleString(language))),
      h("td", {}, `${wins}–${draws}–${losses}`),
      h("td", {}, tiebreak.toLocaleString(language)),
    ),
  );
  return table("standings", heads, rows);
}

/**
 * @param {Room} room
 * @param {Edit} edit
 */
export function removedPlayers(room, edit) {
  return room.players.flatMap(({ id, removed }) => (removed ? h("li", {}, named(room, id, edit)[0]) : []));
}

/**
 * Who sits a round out. One who was removed without playing is named nowhere.
 *
 * @param {Room} room
 * @param {number[]} [byes]
 */
export function restingText({ standings, system }, byes = []) {
  const names = byes.flatMap((id) => standings.find(({ player }) => player === id)?.name ?? []);
  if (names.length === 0) return "";
  return t(system === "swiss" ? "room.byes-point" : "room.byes", { names: listed(names) });
}

/**
 * Every round, the latest first, with a link to each game.
 *
 * @param {Room} room
 * @param {((game: string) => void) | null} settle What a press on a result does, for the organiser.
 */
export function results(room, settle) {
  const sections = room.rounds.map(({ games, byes }, index) => {
    const items = games.map(({ id, players, over, winner }) => {
      const pair = players.map((player) => playerOf(room, player)?.name).join(" – ");
      const score = winner === null ? "½–½" : winner === players[0] ? "1–0" : "0–1";
      const result = over ? score : room.finished ? t("room.not-counted") : t("room.playing");
      const label = t("room.change-result", { pair, result });
      const attributes = { type: "button", class: "plain", "data-key": id, "aria-label": label };
      return h(
        "li",
        {},
        h("a", { href: `g/${id}` }, pair),
        settle && !room.finished
          ? h("button", { ...attributes, onclick: () => settle(id) }, result)
          : h("span", {}, result),
      );
    });
    const resting = restingText(room, byes);
    return h(
      "div",
      {},
      h("h3", {}, t("room.round", { number: index + 1 })),
      h("ul", { class: "results" }, items, resting && h("li", {}, resting)),
    );
  });
  return sections.reverse();
}

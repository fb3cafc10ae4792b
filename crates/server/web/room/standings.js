/**
 * A room's table and its results.
 *
 * @typedef {import("../host/types.js").Room} Room
 */
import { h } from "../lib/dom.js";
import { language, listed, t } from "../lib/messages.js";

/**
 * The table of points, or before the first round a register of names.
 *
 * @param {Room} room
 * @param {number | null} you
 * @param {((player: number) => void) | null} edit What a press on a name does, for the organiser.
 */
export function standings(room, you, edit) {
  const removed = new Set(room.players.flatMap((player) => (player.removed ? [player.id] : [])));
  const lines = room.standings.filter(({ player }) => room.rounds.length > 0 || !removed.has(player));
  if (lines.length === 0) return h("p", {}, t("room.nobody"));
  /** @type {(player: number, name: string) => import("../lib/dom.js").Child} */
  const named = (player, name) => {
    const attributes = { type: "button", class: "plain", "data-key": player, "aria-label": t("room.edit", { name }) };
    return edit && !removed.has(player) ? h("button", { ...attributes, onclick: () => edit(player) }, name) : name;
  };
  if (room.rounds.length === 0) {
    const items = lines.map(({ player, name }) =>
      h("li", { "aria-current": player === you && "true" }, named(player, name)),
    );
    return h("ol", { class: "register" }, items);
  }
  const heads = [t("room.rank"), t("count.player"), t("room.points"), t("room.record"), t("room.tiebreak")];
  const rows = lines.map(({ rank, player, name, points, wins, draws, losses, tiebreak }) =>
    h(
      "tr",
      { class: removed.has(player) && "removed", "aria-current": player === you && "true" },
      h("td", {}, `${rank}`),
      h("th", { scope: "row" }, named(player, name)),
      h("td", {}, h("strong", {}, points.toLocaleString(language))),
      h("td", {}, `${wins}–${draws}–${losses}`),
      h("td", {}, tiebreak.toLocaleString(language)),
    ),
  );
  const head = h(
    "tr",
    {},
    heads.map((text) => h("th", { scope: "col" }, text)),
  );
  return h("table", { class: "standings" }, h("thead", {}, head), h("tbody", {}, rows));
}

/**
 * Every round, the latest first, with a link to each game.
 *
 * @param {Room} room
 */
export function results({ rounds, players }) {
  const nameOf = (/** @type {number} */ id) => players.find((player) => player.id === id)?.name ?? "";
  const sections = rounds.map(({ games, byes }, index) => {
    const items = games.map(({ id, players: [first, second], over, winner }) => {
      const result = winner === null ? "½–½" : winner === first ? "1–0" : "0–1";
      const link = h("a", { href: `g/${id}` }, `${nameOf(first)} – ${nameOf(second)}`);
      return h("li", {}, link, h("span", {}, over ? result : t("room.playing")));
    });
    const resting = byes.length > 0 && h("li", {}, t("room.byes", { names: listed(byes.map(nameOf)) }));
    return h(
      "div",
      {},
      h("h3", {}, t("room.round", { number: index + 1 })),
      h("ul", { class: "results" }, items, resting),
    );
  });
  return sections.reverse();
}

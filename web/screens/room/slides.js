/**
 * The projector's pages. Each is a grid of a set number of cells that fills its pane, so that it fits any screen.
 *
 * @import { Game } from "../../host/server.js"
 * @import { Pairing, Room } from "../../host/types.js"
 * @typedef {() => HTMLElement} Slide
 * @typedef {{ game: Game, at: number }} Watched A game, and when it arrived.
 */
import { picture } from "../../board/picture.js";
import { seatMark } from "../../board/shapes.js";
import { h } from "../../lib/dom.js";
import { language, markedName, t } from "../../lib/messages.js";
import { timeLeft } from "../setup/time-control.js";
import { currentGames, namesAt } from "./follow.js";

/** Columns and rows, from the largest type to the smallest. */
const SHAPES = {
  names: [
    [2, 8],
    [3, 12],
    [4, 16],
  ],
  duels: [
    [2, 1],
    [3, 1],
    [3, 2],
    [4, 2],
    [4, 3],
    [5, 3],
  ],
  tables: [
    [2, 1],
    [3, 1],
    [3, 2],
    [4, 2],
  ],
  pairs: [
    [1, 8],
    [1, 13],
    [2, 17],
  ],
  groups: [
    [1, 8],
    [1, 17],
  ],
  ranks: [
    [1, 8],
    [1, 14],
  ],
  final: [
    [1, 8],
    [2, 8],
    [2, 13],
    [3, 17],
  ],
};

/**
 * @template Item
 * @param {keyof typeof SHAPES} kind
 * @param {Item[]} items
 * @param {(item: Item) => HTMLElement} cell
 * @returns {Slide[]}
 */
function paged(kind, items, cell) {
  const shapes = SHAPES[kind];
  const [columns, rows] = shapes.find(([across, down]) => across * down >= items.length) ?? shapes[shapes.length - 1];
  return Array.from({ length: Math.ceil(items.length / (columns * rows)) }, (_, index) => () => {
    const list = h(
      "ol",
      { class: `slide ${kind}` },
      items
        .slice(index * columns * rows)
        .slice(0, columns * rows)
        .map(cell),
    );
    list.style.setProperty("--columns", `${columns}`);
    list.style.setProperty("--rows", `${rows}`);
    return list;
  });
}

/** @param {string} name */
const named = (name) => h("span", { class: "name" }, name);

/** @param {Room} room */
export function nameSlides({ players }) {
  const here = players.filter(({ removed, absent }) => !removed && !absent);
  return paged("names", here, (player) => h("li", {}, named(markedName(player))));
}

/**
 * @param {Room} room
 * @param {boolean} final Whether they have the whole screen.
 */
export function rankSlides({ standings }, final) {
  return paged(final ? "final" : "ranks", standings, ({ rank, points, ...player }) =>
    h(
      "li",
      {},
      h("span", { class: "number" }, `${rank}`),
      named(markedName(player)),
      h("b", {}, points.toLocaleString(language)),
    ),
  );
}

/**
 * The live boards. A list of the pairings comes first where they would not show everybody at once.
 *
 * @param {Room} room
 * @param {Map<string, Watched>} watched
 */
export function gameSlides(room, watched) {
  const games = currentGames(room);
  const [card, row] = /** @type {[keyof typeof SHAPES, keyof typeof SHAPES]} */ (
    room.seats > 2 ? ["tables", "groups"] : ["duels", "pairs"]
  );
  /** @param {Pairing} game */
  const drawCard = (game) => {
    const live = game.paper ? undefined : watched.get(game.id);
    const frame = h("div", { class: "frame" }, live ? picture(live.game.scene) : game.paper && t("room.tag-paper"));
    return h(
      "li",
      { "data-game": game.id, class: game.over && "over" },
      frame,
      seats(room, game, game.over ? undefined : live),
    );
  };
  const onScreens = games.filter(({ paper }) => !paper);
  const cards = paged(card, games, drawCard);
  if (cards.length === 1 && onScreens.length > 0) return cards;
  const list = paged(row, games, (game) => h("li", { class: game.over && "over" }, seats(room, game)));
  return [...list, ...paged(card, onScreens, drawCard)];
}

/**
 * A board's number, and each player with their clock or their result.
 *
 * @param {Room} room
 * @param {Pairing} game
 * @param {Watched} [live] Adds the clocks.
 */
function seats(room, game, live) {
  const lines = namesAt(room, game).map((name, seat) => {
    const place = game.places?.[seat];
    const score = game.winner === null ? "½" : place === 1 ? "1" : "0";
    const remark = place
      ? h("b", {}, room.seats > 2 ? `${place}.` : score)
      : live?.game.clock && h("span", { class: "clock", "data-seat": seat }, clockText(live, seat));
    const classes = ["seat", live?.game.status.to_move === seat + 1 && "to-move", place === 1 && "first"];
    return h("p", { class: classes.filter(Boolean).join(" ") }, seatMark(seat + 1), named(name), remark);
  });
  return [h("span", { class: "number" }, `${game.number}`), ...lines];
}

/**
 * @param {Watched} live
 * @param {number} seat From 0.
 */
function clockText({ game: { clock }, at }, seat) {
  const elapsed = clock?.running === seat + 1 ? Date.now() - at : 0;
  return timeLeft((clock?.remaining_ms[seat] ?? 0) - elapsed);
}

/**
 * @param {HTMLElement} within
 * @param {Map<string, Watched>} watched
 */
export function tickClocks(within, watched) {
  for (const clock of within.querySelectorAll(".clock")) {
    const live = watched.get(clock.closest("li")?.dataset.game ?? "");
    if (live) clock.textContent = clockText(live, Number(clock.getAttribute("data-seat")));
  }
}

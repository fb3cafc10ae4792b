/**
 * How a turn's games ended: as a strip in the players' inks, in words, and one by one.
 *
 * @import { ExploredTurn } from "../../host/types.js"
 * @import { Example, Findings } from "./sources.js"
 */
import { inkName } from "../../board/describe.js";
import { button, dialog } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { language, t } from "../../lib/messages.js";
import { navigate } from "../../shell/router.js";
import { turnPicture } from "../../shell/turns.js";
import { playerName } from "../study/words.js";

/** A narrower part has no room for its number. */
const LEAST_NUMBERED = 0.3;

/** @param {number} share */
export function percent(share) {
  return share.toLocaleString(language, { style: "percent" });
}

/** @param {number | null} winner */
function outcome(winner) {
  if (winner === null) return t("explorer.unfinished");
  return winner ? t("explorer.won", { name: inkName(winner) }) : t("game.draw");
}

/** @param {ExploredTurn} line */
function parts({ games, wins, draws }) {
  const [first, ...others] = wins.map((count, index) => ({ winner: index + 1, count }));
  const decided = [first, { winner: 0, count: draws }, ...others];
  const finished = decided.reduce((sum, { count }) => sum + count, 0);
  return { decided: decided.filter(({ count }) => count > 0), finished, unfinished: games - finished };
}

/** @param {ExploredTurn} line */
function inWords(line) {
  const { decided, unfinished } = parts(line);
  const all = [...decided, ...(unfinished > 0 ? [{ winner: null, count: unfinished }] : [])];
  return all.map(({ winner, count }) => `${outcome(winner)}: ${count.toLocaleString(language)}`).join(" · ");
}

/**
 * The shares are of the finished games.
 *
 * @param {ExploredTurn} line
 */
export function resultStrip(line) {
  const { decided, finished } = parts(line);
  const pieces = decided.map(({ winner, count }) => {
    const share = count / finished;
    const piece = h("span", { class: winner > 0 && `seat-${winner}` }, share >= LEAST_NUMBERED && percent(share));
    piece.style.width = `${100 * share}%`;
    return piece;
  });
  return h("div", { class: "results", role: "img", "aria-label": inWords(line), title: inWords(line) }, pieces);
}

/**
 * @param {import("../../host/server.js").Position} position
 * @param {ExploredTurn} line
 * @param {Findings} findings
 */
export async function showExamples({ game, turns }, line, findings) {
  const examples = await findings.examples(line.turn);
  /** @param {string} path */
  const open = (path) => {
    slip.close();
    navigate(path);
  };
  const item = (/** @type {Example} */ example, /** @type {number} */ index) => {
    const { names, ratings = [], date, winner, mirrored, path } = example;
    const who = (/** @type {unknown} */ _, /** @type {number} */ seat) =>
      playerName(example, seat + 1) + (ratings[seat] ? ` (${ratings[seat]})` : "");
    const title = names.some(Boolean) ? names.map(who).join(" – ") : t("explorer.game", { number: index + 1 });
    const facts = [outcome(winner), date, mirrored && t("explorer.mirrored")].filter(Boolean).join(" · ");
    const entry = [h("strong", {}, title), h("span", { class: "aside" }, facts)];
    return h("li", {}, h("button", { type: "button", onclick: () => open(`${path()}&explore`) }, entry));
  };
  const { more } = findings;
  const slip = dialog(
    t("explorer.examples"),
    h("p", { class: "explored-turn" }, turnPicture(game, [...turns, line.turn]), inWords(line)),
    examples.length > 0
      ? h("ul", { class: "example-games" }, examples.map(item))
      : h("p", { class: "aside" }, t("explorer.no-examples")),
    more && button({ label: t("explorer.all-here"), run: () => open(more) }),
  );
}

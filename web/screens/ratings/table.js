/**
 * A game's settled ratings, and the computer's levels with theirs.
 *
 * @import * as Api from "../../host/types.js"
 */
import { HostError } from "../../host/error.js";
import { ratingTable } from "../../host/ratings.js";
import { button, guarded, hero, table } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { explain, listed, t } from "../../lib/messages.js";
import { kinds } from "../../shell/catalogue.js";
import { face } from "../ladder/faces.js";
import { levelLabel, levelName } from "../ladder/levels.js";
import { nameOf } from "../lobby/words.js";
import { isSettled, levelNear, ratingText } from "./boards.js";
import { myStanding, ratingLine } from "./own.js";
import { playRated } from "./play.js";

/** @param {import("../../shell/router.js").Page} page */
export default async function ratingsPage(page) {
  const ratable = kinds.filter(({ about }) => about.rated);
  const kind = ratable.find(({ name }) => name === (page.params.game ?? name));
  const rated = kind?.about.rated;
  if (!rated) throw new HostError("not-found", 404);
  const isOff = (/** @type {any} */ error) => (error.code === "list-off" ? explain(error) : Promise.reject(error));
  const [best, standing] = await Promise.all([ratingTable(kind.name).catch(isOff), myStanding()]);
  const own = standing?.ratings[kind.name];
  const tabs = ratable.map(({ name, about }) =>
    h("a", { href: `ratings/${name}`, "aria-current": name === kind.name && "page" }, t(about.title)),
  );
  const boardName = (/** @type {string} */ spec) => {
    const preset = kind.about.presets.find(({ game }) => game === spec);
    return preset ? t(preset.name) : spec;
  };
  const people = h(
    "section",
    { class: "panel" },
    h("h2", {}, t("ratings.players")),
    ownLine(standing, own),
    typeof best === "string" ? h("p", {}, best) : playersTable(best.players, standing?.id),
    h("p", {}, button({ label: t("ratings.find"), icon: "people", href: "lobby" })),
  );
  const computer = h(
    "section",
    { class: "panel" },
    h("h2", {}, t("ratings.computer")),
    h("p", { class: "aside" }, t("ratings.computer-help", { board: boardName(rated.boards[0]) })),
    levelsList(rated, levelNear(kind.about, own?.rating)),
  );
  page.show(
    t("ratings.title"),
    h(
      "div",
      { class: "sheet ratings" },
      h("nav", { class: "tabs", "aria-label": t("rules.games") }, tabs),
      hero(t("ratings.title"), t("ratings.lead", { boards: listed(rated.boards.map(boardName)) })),
      h("div", { class: "pair" }, people, computer),
    ),
  );
}

/**
 * @param {Api.Me | null} standing
 * @param {Api.Rating} [own]
 */
function ownLine(standing, own) {
  if (!standing || !own) return h("p", {}, t("ratings.none"));
  const why = !standing.listed ? t("ratings.unlisted") : !isSettled(own) && t("ratings.provisional");
  const link = h("a", { href: `people/${standing.id}` }, t("ratings.yours", { rating: ratingLine(own) }));
  return h("p", {}, link, why && ". ", why);
}

/**
 * @param {Api.RatedPlayer[]} players
 * @param {string} [ownId]
 */
function playersTable(players, ownId) {
  if (players.length === 0) return h("p", { class: "aside" }, t("ratings.empty"));
  const rows = players.map((player, index) =>
    h(
      "tr",
      { "aria-current": player.id === ownId && "true" },
      h("th", { scope: "row" }, `${index + 1}. `, h("a", { href: `people/${player.id}` }, nameOf(player))),
      h("td", {}, ratingText(player)),
      h("td", {}, `${player.games}`),
    ),
  );
  return table("rated-players", [t("ratings.player"), t("ratings.rating"), t("ratings.games")], rows);
}

/**
 * @param {Api.Rated} rated
 * @param {number} nearest
 */
function levelsList(rated, nearest) {
  const items = rated.levels.map((rating, index) => {
    const level = index + 1;
    const play = {
      type: "button",
      class: level === nearest ? "button primary" : "button",
      "aria-label": `${t("setup.play")}: ${levelName(level)}`,
      onclick: guarded(() => playRated(rated, level)),
    };
    const name = h("span", { class: "name" }, levelLabel(level));
    return h("li", {}, face(level), name, h("span", {}, `${rating}`), h("button", play, t("setup.play")));
  });
  return h("ol", { class: "rated-levels" }, items);
}

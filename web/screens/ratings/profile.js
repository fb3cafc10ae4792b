/**
 * A person's ratings: each with its graph, and their results against each opponent.
 *
 * @import * as Api from "../../host/types.js"
 */
import { profileOf } from "../../host/ratings.js";
import { button, hero, table } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { kinds } from "../../shell/catalogue.js";
import { me } from "../../shell/person.js";
import { levelLabel } from "../ladder/levels.js";
import { look } from "../lobby/calls.js";
import { personActions } from "../lobby/person-actions.js";
import { nameOf } from "../lobby/words.js";
import { isSettled } from "./boards.js";
import { ratingGraph } from "./graph.js";
import { listingChoice, myStanding, ratingLine } from "./own.js";

/** @param {import("../../shell/router.js").Page} page */
export default async function profilePage(page) {
  const { id } = page.params;
  const isMissing = (/** @type {any} */ error) => (error.code === "not-found" ? null : Promise.reject(error));
  const [person, standing] = await Promise.all([
    look((token) => profileOf(id, token)).catch(isMissing),
    id === me().id && myStanding(),
  ]);
  const toTable = h("p", { class: "row" }, button({ label: t("ratings.title"), icon: "ladder", href: "ratings" }));
  if (!person) {
    const title = t("ratings.no-profile");
    return page.show(title, h("div", { class: "sheet" }, hero(title, t("ratings.no-profile-help")), toTable));
  }
  const careers = kinds.flatMap(({ name, about }) =>
    person.ratings[name] ? [panel(about, person.ratings[name])] : [],
  );
  page.show(
    nameOf(person),
    h(
      "div",
      { class: "sheet ratings" },
      h("h1", {}, nameOf(person)),
      standing ? listingChoice(standing.listed) : personActions(person),
      careers.length > 0 ? h("div", { class: "pair" }, careers) : h("p", {}, t("ratings.none")),
      toTable,
    ),
  );
}

/**
 * @param {Api.Guide} guide
 * @param {Api.Career} career
 */
function panel({ title }, career) {
  const rows = career.opponents.map((opponent) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, opponentName(opponent)),
      [opponent.wins, opponent.draws, opponent.losses].map((count) => h("td", {}, `${count}`)),
    ),
  );
  return h(
    "section",
    { class: "panel" },
    h("h2", {}, t(title)),
    h("p", { class: "current" }, ratingLine(career)),
    !isSettled(career) && h("p", { class: "aside" }, t("ratings.provisional")),
    ratingGraph(career),
    table("opponents", [t("ratings.opponent"), t("ratings.wins"), t("ratings.draws"), t("ratings.losses")], rows),
  );
}

/** @param {Api.Opponent} opponent */
function opponentName(opponent) {
  if (opponent.level) return h("span", {}, levelLabel(opponent.level));
  if (opponent.kind === "others") return h("em", {}, t("ratings.others"));
  return opponent.id ? h("a", { href: `people/${opponent.id}` }, nameOf(opponent)) : nameOf(opponent);
}

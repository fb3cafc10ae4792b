/**
 * A player's mistakes in one game: the drills that are due, the commonest kinds, and when they happen.
 *
 * @import { Drill, Review } from "./facts.js"
 */
import { button } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { drillsOf, dueOf } from "./facts.js";
import { habitsOf, partsOf } from "./habits.js";
import { daysUntil } from "./schedule.js";
import { habitName, pathWith } from "./words.js";

const HABITS_SHOWN = 6;

/**
 * @param {import("../../host/types.js").Kind} kind
 * @param {string} player
 * @param {Review[]} reviews Of that game; at least one.
 */
export function summary({ name: game, about }, player, reviews) {
  const [habits, drills] = [habitsOf(reviews), drillsOf(reviews)];
  const total = habits.reduce((sum, { count }) => sum + count, 0);
  const due = dueOf(drills);
  const path = (reason = "") => pathWith("drills/practise", { player, game, reason });
  const habit = (/** @type {typeof habits[0]} */ { reason, count }) => {
    const canPractise = due.some(({ mistake }) => mistake.reason.key === reason);
    const link = canPractise && h("a", { href: path(reason), "data-key": `${game} ${reason}` }, habitName(reason));
    return bar(link || habitName(reason), count, total);
  };
  const rest = habits.slice(HABITS_SHOWN).reduce((sum, { count }) => sum + count, 0);
  const parts = partsOf(reviews).map(({ part, count, ...turns }) => bar(t(`drills.part.${part}`, turns), count, total));
  const details = [
    offer(drills, due.length, path()),
    h("h3", {}, t("drills.kinds")),
    h(
      "ol",
      { class: "bars" },
      habits.slice(0, HABITS_SHOWN).map(habit),
      rest > 0 && bar(t("drills.rest"), rest, total),
    ),
    h("h3", {}, t("drills.parts")),
    h("ol", { class: "bars" }, parts),
  ];
  return h(
    "section",
    { class: "panel" },
    h("h2", {}, t(about.title)),
    h("p", { class: "aside" }, t("drills.found", { games: reviews.length, mistakes: total })),
    total > 0 ? details : h("p", {}, t("drills.clean")),
  );
}

/**
 * @param {Drill[]} drills
 * @param {number} due How many of them are.
 * @param {string} href
 */
function offer(drills, due, href) {
  const next = Math.min(...drills.map((drill) => drill.due));
  const learnt = drills.filter((drill) => drill.learnt).length;
  const waiting = Number.isFinite(next) ? t("drills.next", { count: daysUntil(next) }) : t("drills.none-left");
  return h(
    "div",
    { class: "row" },
    due > 0 && button({ label: t("drills.practise"), icon: "puzzle", primary: true, href }),
    h("p", {}, due > 0 ? t("drills.due", { due }) : waiting, " ", t("drills.learnt", { learnt, total: drills.length })),
  );
}

/**
 * @param {import("../../lib/dom.js").Child} name
 * @param {number} count
 * @param {number} total
 */
function bar(name, count, total) {
  const share = h("progress", { value: count, max: total, "aria-hidden": "true" });
  return h("li", {}, h("span", {}, name), h("b", {}, ` ${count}`), share);
}

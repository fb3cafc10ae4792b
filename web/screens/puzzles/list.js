/**
 * Each game's daily puzzle, and its others by theme and grade.
 *
 * @import { PuzzleEntry } from "../../host/types.js"
 */

import { host } from "../../host/index.js";
import { button, hero, table } from "../../lib/controls.js";
import { h, svg } from "../../lib/dom.js";
import { phrase, t } from "../../lib/messages.js";
import { kinds } from "../../shell/catalogue.js";
import { figure } from "../../shell/figure.js";
import { dailyId, GRADES, nextPuzzle, results } from "./progress.js";

/** @param {import("../../shell/router.js").Page} page */
export default async function puzzleList(page) {
  const { puzzles } = await host.puzzles();
  const shelves = kinds.flatMap((kind) => {
    const own = puzzles.filter(({ game }) => game === kind.name);
    return own.length > 0 ? [shelf(kind, own)] : [];
  });
  const heading = hero(t("nav.puzzles"), t("puzzles.lead"));
  page.show(t("nav.puzzles"), h("div", { class: "sheet" }, heading, await Promise.all(shelves)));
}

/**
 * @param {import("../../host/types.js").Kind} kind
 * @param {PuzzleEntry[]} puzzles
 */
async function shelf({ name, about }, puzzles) {
  const daily = await host.puzzle(dailyId(name));
  const solved = results();
  const count = { solved: puzzles.filter(({ id }) => solved[id]).length, total: puzzles.length };
  const themes = [...new Set(puzzles.map(({ theme }) => theme))];
  const row = (/** @type {string} */ theme) => {
    const graded = GRADES.map((grade) =>
      puzzles.filter((puzzle) => puzzle.theme === theme && puzzle.difficulty === grade),
    );
    return h("tr", {}, h("th", { scope: "row" }, t(`puzzle-theme-${theme}`)), graded.map(cell));
  };
  const words = h(
    "div",
    {},
    h("h3", {}, t("puzzles.daily")),
    h("p", {}, phrase(daily.task)),
    h("p", { class: "aside" }, t("puzzles.grade", { grade: daily.difficulty })),
    solved[daily.id] && h("p", { class: "stamp" }, t("puzzles.solved")),
  );
  const picture = figure({ game: daily.game, after: daily.after.join(" ") || undefined });
  const today = h("a", { class: "card pictured", href: `puzzles/${daily.id}` }, picture, words);
  const grades = table("grades", [t("puzzles.grades"), ...GRADES.map(String)], themes.map(row));
  const actions = h(
    "div",
    { class: "row" },
    button({ label: t("puzzles.next"), primary: true, href: `puzzles/${nextPuzzle(puzzles)?.id}` }),
    button({ label: t("nav.print"), icon: "print", href: `print?sheet=puzzles&game=${name}` }),
    h("p", { class: "aside" }, t("puzzles.count", count)),
  );
  const others = h("div", { class: "panel" }, grades, actions);
  return h("section", { class: "shelf" }, h("h2", {}, t(about.title)), h("div", { class: "pair" }, today, others));
}

/**
 * A square that is shaded in as its puzzles are solved.
 *
 * @param {PuzzleEntry[]} puzzles Of one theme and grade.
 */
function cell(puzzles) {
  const next = nextPuzzle(puzzles);
  if (!next) return h("td");
  const all = results();
  const [solved, total] = [puzzles.filter(({ id }) => all[id]).length, puzzles.length];
  const shading = svg(
    "svg",
    { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": "true" },
    svg("rect", { y: 1 - solved / total, width: 1, height: 1 }),
  );
  const label = t("puzzles.cell", { theme: t(`puzzle-theme-${next.theme}`), grade: next.difficulty });
  const words = [h("span", { class: "unseen" }, `${label} `), h("span", {}, `${solved}/${total}`)];
  return h("td", {}, h("a", { href: `puzzles/${next.id}?same` }, shading, words));
}

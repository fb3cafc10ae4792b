/** The form for the page of a played game. */
import { checkbox } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { guessedTurns } from "../study/guessed.js";
import { Reviewer } from "../study/reviewer.js";
import { isFaulted } from "../study/verdicts.js";
import { isTicked } from "./sheet.js";

/**
 * The page shows at once, and again with its key moments when the review is complete.
 *
 * @param {import("./types.js").Context} context
 * @returns {import("./types.js").SheetForm}
 */
export function playedForm({ subject, signal, changed, nameFields }) {
  const { game, turns, names, ending, tags, underWay } = subject;
  const progress = h("p", { class: "aside", role: "status" });
  // During a game a review would be a hint, and of guessed turns it can say nothing.
  const reviewable = !underWay && guessedTurns(subject) < turns.length;

  const advanced = () => {
    const { complete, failure } = reviewer;
    const percent = Math.floor((100 * reviewer.turns.length) / turns.length);
    progress.textContent = complete ? "" : failure ? t("print.review-failed") : t("print.reviewing", { percent });
    if (complete) changed();
  };
  const reviewer = new Reviewer({ game, turns, tags, winner: ending.winner, reason: ending.reason }, signal, advanced);
  const review = () => {
    if (!reviewer.complete) progress.textContent = t("print.reviewing", { percent: 0 });
    reviewer.run();
  };
  if (reviewable) review();

  const toggle = checkbox(t("print.moments"), reviewable, (on) => {
    if (on && reviewer.failure) review();
    changed();
  });

  const content = async () => {
    const { turningPoint: turning_point, conclusion } = reviewer;
    const faults = reviewer.turns.filter(isFaulted);
    const moments = isTicked(toggle) && reviewer.complete && { review: { turns: faults, turning_point, conclusion } };
    return { game, played: { turns, names: [...names], ...ending, ...moments } };
  };
  return { fields: [...nameFields, reviewable && toggle, progress], content };
}

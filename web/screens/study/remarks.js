/**
 * What is said of a position in an analysis.
 *
 * @import { Branch, Heading } from "./tree.js"
 */
import { t } from "../../lib/messages.js";
import { turnPicture } from "../../shell/turns.js";
import { guessedTurns } from "./guessed.js";
import { joined } from "./tree.js";
import { chance, playerName, standing } from "./words.js";

/**
 * A comment in which each turn that follows in the tree, if it is written in square brackets, is a picture.
 *
 * @param {string} game
 * @param {Branch} branch
 * @param {string} comment
 */
export function pictured(game, branch, comment) {
  return comment.split(/(\[[^[\]\s]+\])/).map((part) => {
    const next = branch.children.find(({ turn }) => part === `[${turn}]`);
    return next ? turnPicture(game, next.turns) : part;
  });
}

/** @param {Branch} branch */
export function branchName({ plies, mark }) {
  return plies > 0 ? `${t("analysis.turn", { number: plies })} ${mark}`.trim() : t("analysis.start");
}

/**
 * The note under the board.
 *
 * @param {Heading} heading
 * @param {Branch} branch
 * @param {import("../../host/types.js").Status} status There.
 * @param {import("../../board/desk.js").Note["text"]} [otherwise] For a position without a comment.
 * @returns {import("../../board/desk.js").Note}
 */
export function noteOn(heading, branch, status, otherwise) {
  const comment = joined(branch.preface, branch.comment);
  const title = comment && branch.parent && !status.over ? branchName(branch) : standing(heading, status);
  const guess = branch.plies < guessedTurns(heading) && t("analysis.guessed");
  const text = comment ? pictured(heading.game, branch, comment) : guess || otherwise;
  return { title, text, tone: status.over ? "result" : "plain" };
}

/**
 * Who is winning.
 *
 * @param {Heading} heading
 * @param {import("../../host/server.js").Position} position
 * @param {import("../../host/types.js").Advice} advice
 */
export function outlook(heading, { seats, status }, { win_probability: probability, proved }) {
  const mover = status.to_move ?? 1;
  const turned = seats === 2 && probability < 0.5;
  const name = playerName(heading, turned ? 3 - mover : mover);
  if (proved === "draw") return t("analysis.proved-draw");
  if (proved) return t(proved === "win" || turned ? "analysis.proved-win" : "analysis.proved-loss", { name });
  return t("analysis.estimate", { name, chance: chance(turned ? 1 - probability : probability, null) });
}

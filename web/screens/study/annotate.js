/** A review, written into an analysis. */
import { phrase, t } from "../../lib/messages.js";
import { punishment } from "./fault.js";
import { joined } from "./tree.js";
import { isFaulted, SIGNS } from "./verdicts.js";
import { playerName } from "./words.js";

/**
 * Marks and explains each fault in a tree that holds the reviewed game, and adds its punishment and the better turn
 * as variations.
 *
 * @param {import("./tree.js").Tree} tree
 * @param {{ record: import("../../host/types.js").GameRecord, turns: import("../../host/types.js").ReviewedTurn[] }} review
 */
export function annotate(tree, { record, turns }) {
  const { path } = tree.root.follow(record.turns);
  for (const judged of turns.filter(isFaulted)) {
    const { ply, seat, verdict, reason, best } = judged;
    const branch = path[ply];
    branch.mark ||= SIGNS[verdict];
    // In brackets the turn is shown as a picture.
    const why = phrase({ ...reason, args: { ...reason.args, turn: `[${reason.args?.turn}]` } });
    // A reason says "you" and "they", which change sides with every turn.
    const comment = t("review.comment", { name: playerName(record, seat), reason: why });
    const isTold = [why, phrase(reason)].some((words) => branch.comment.includes(words));
    if (!isTold) branch.comment = joined(branch.comment, comment);
    branch.parent?.follow([best]);
    const known = branch.reach(punishment(judged));
    // What nobody played must not carry the game on.
    if (known.inMainLine && !known.next) known.ends = true;
    branch.follow(punishment(judged));
  }
  return tree;
}

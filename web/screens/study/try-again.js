/**
 * Replays a player's mistakes, and takes any good turn in the place of each.
 *
 * @import { ReviewedTurn } from "../../host/types.js"
 * @import { Action } from "../../lib/controls.js"
 * @import { Easel } from "./easel.js"
 * @import { Reviewer } from "./reviewer.js"
 */
import { gesturesOf } from "../../board/walk.js";
import { t } from "../../lib/messages.js";
import { withTurn } from "../../shell/turns.js";
import { isFaulted } from "./verdicts.js";

/**
 * @param {Easel} easel
 * @param {Reviewer} reviewer
 * @param {ReviewedTurn[]} mistakes
 * @param {{ reached: (plies: number) => void, finished: () => void }} listener
 */
export function tryAgain(easel, reviewer, mistakes, { reached, finished }) {
  const total = mistakes.length;
  let found = 0;

  /** @type {(index: number) => void} */
  const begin = (index) => easel.start(() => (index < total ? pose(index) : conclude()));

  /** @param {number} index */
  async function pose(index) {
    const mistake = mistakes[index];
    const { game, turns } = reviewer.record;
    const note = {
      title: t("again.title", { number: index + 1, total }),
      text: withTurn({ key: "again.task", args: { turn: mistake.turn } }, game, turns.slice(0, mistake.ply)),
    };
    /** @type {Action[]} */
    const exits = [
      { label: t("again.stop"), icon: "close", run: finished },
      { label: t("again.skip"), icon: "next", run: () => begin(index + 1) },
    ];
    reached(mistake.ply);
    const result = await attempt(easel, reviewer, mistake, note, exits);
    if (result === "skipped") return begin(index + 1);
    if (result === "found") found += 1;
    await easel.choose({ title: t("again.right"), tone: "result" }, { next: t("again.go-on") });
    begin(index + 1);
  }

  async function conclude() {
    const note = { title: t("again.done"), text: t("again.score", { found, total }) };
    await easel.choose({ ...note, tone: "result" }, { back: t("again.to-review") });
    finished();
  }

  begin(0);
}

/**
 * Asks for a good turn in the place of one that was played, until there is one. It is part of an easel's script.
 *
 * @param {Easel} easel
 * @param {Pick<Reviewer, "record" | "judge"> & { missed?: () => void }} reviewer `missed` hears of each hint and each
 *   turn that fails.
 * @param {ReviewedTurn} played
 * @param {import("../../board/desk.js").Note} note
 * @param {Action[]} exits "Show me" follows the first.
 * @returns {Promise<"found" | "helped" | "skipped">}
 */
export async function attempt(easel, reviewer, played, note, [leave, ...exits]) {
  const { game, turns } = reviewer.record;
  let helped = false;
  for (;;) {
    const position = await easel.show(game, turns.slice(0, played.ply));
    const reveal = () => {
      helped = true;
      reviewer.missed?.();
      easel.hint(position, played.best);
    };
    easel.desk.setTools([leave, { label: t("again.show"), icon: "hint", run: reveal }, ...exits]);
    easel.desk.say(note);
    const gestures = isFaulted(played) ? gesturesOf(position.steps, played.turn) : [];
    easel.desk.board.sketch([{ gestures, look: "faulted" }]);
    const turn = await easel.ask(position);
    easel.desk.setTools([leave]);
    easel.desk.say({ title: note.title, text: t("again.checking") });
    const after = await easel.show(game, [...position.turns, turn]);
    if (turn === played.best) break;
    const judged = turn === played.turn ? played : await easel.call(() => reviewer.judge(played.ply, turn));
    if (!isFaulted(judged)) break;
    reviewer.missed?.();
    await easel.playOut(after, judged.refutation.slice(0, 1));
    const choice = await easel.choose(
      { title: t(`verdict.${judged.verdict}`), text: withTurn(judged.reason, game, after.turns), tone: "warning" },
      { skip: t("again.skip"), retry: t("common.retry") },
    );
    if (choice === "skip") return "skipped";
  }
  return helped ? "helped" : "found";
}

/**
 * Replays a player's mistakes, and takes any good turn in the place of each.
 *
 * @import { ReviewedTurn } from "../../host/types.js"
 * @import { Easel } from "./easel.js"
 * @import { Reviewer } from "./reviewer.js"
 */
import { gesturesOf } from "../../board/walk.js";
import { phrase, t } from "../../lib/messages.js";
import { isFaulted } from "./verdicts.js";

/**
 * @param {Easel} easel
 * @param {Reviewer} reviewer
 * @param {ReviewedTurn[]} mistakes
 * @param {{ reached: (plies: number) => void, finished: () => void }} listener
 */
export function tryAgain(easel, reviewer, mistakes, { reached, finished }) {
  const { game, turns } = reviewer.record;
  const total = mistakes.length;
  let found = 0;

  /** @type {(index: number) => void} */
  const begin = (index) => easel.start(() => (index < total ? pose(index) : conclude()));

  /** @param {number} index */
  async function pose(index) {
    const mistake = mistakes[index];
    const title = t("again.title", { number: index + 1, total });
    let helped = false;
    reached(mistake.ply);
    for (;;) {
      const position = await easel.show(game, turns.slice(0, mistake.ply));
      const reveal = () => {
        helped = true;
        easel.hint(position, mistake.best);
      };
      easel.desk.setTools([
        { label: t("again.stop"), icon: "close", run: finished },
        { label: t("again.show"), icon: "hint", run: reveal },
        { label: t("again.skip"), icon: "next", run: () => begin(index + 1) },
      ]);
      easel.desk.say({ title, text: t("again.task", { turn: mistake.turn }) });
      easel.desk.board.sketch([{ gestures: gesturesOf(position.steps, mistake.turn), look: "faulted" }]);
      const turn = await easel.ask(position);
      easel.desk.setTools([{ label: t("again.stop"), icon: "close", run: finished }]);
      easel.desk.say({ title, text: t("again.checking") });
      const after = await easel.show(game, [...position.turns, turn]);
      if (turn === mistake.best) break;
      const judged = turn === mistake.turn ? mistake : await easel.call(() => reviewer.judge(mistake.ply, turn));
      if (!isFaulted(judged)) break;
      await easel.playOut(after, judged.refutation.slice(0, 1));
      const note = { title: t(`verdict.${judged.verdict}`), text: phrase(judged.reason) };
      const choice = await easel.choose(
        { ...note, tone: "warning" },
        { skip: t("again.skip"), retry: t("common.retry") },
      );
      if (choice === "skip") return begin(index + 1);
    }
    if (!helped) found += 1;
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

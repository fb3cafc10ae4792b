/**
 * One puzzle. The host judges each turn, so every way to meet the task is accepted.
 *
 * @import { Position } from "../../host/server.js"
 */
import { inkName } from "../../board/describe.js";
import { seatMark } from "../../board/shapes.js";
import { host } from "../../host/index.js";
import { fill, h } from "../../lib/dom.js";
import { phrase, t } from "../../lib/messages.js";
import { kindOf } from "../../shell/catalogue.js";
import { navigate } from "../../shell/router.js";
import { Easel } from "../study/easel.js";
import { positionPath } from "../study/words.js";
import { keepResult, nextPuzzle } from "./progress.js";

/** @param {import("../../shell/router.js").Page} page */
export default async function solve(page) {
  const puzzle = await host.puzzle(page.params.id);
  if (page.signal.aborted) return;
  const { id, game, seat, theme, difficulty, task } = puzzle;
  const easel = new Easel("puzzle", page.signal);
  const { desk } = easel;
  const title = t(`puzzle-theme-${theme}`);
  const same = page.query.has("same");
  let helped = false;

  const openNext = async () => {
    const { puzzles } = await host.puzzles();
    const own = puzzles.filter((other) => other.game === kindOf(game).name);
    const alike = (/** @type {typeof own[0]} */ other) => other.theme === theme && other.difficulty >= difficulty;
    const next = nextPuzzle(same ? own.filter(alike) : own, id);
    if (!page.signal.aborted) navigate(next ? `puzzles/${next.id}${same ? "?same" : ""}` : "puzzles");
  };
  /** @type {import("../../lib/controls.js").Action} */
  const list = { label: t("puzzles.all"), icon: "book", href: "puzzles" };
  /** @type {import("../../lib/controls.js").Action} */
  const skip = { label: t("again.skip"), icon: "next", run: openNext };

  /**
   * Asks for turns until one fails or the puzzle is solved.
   *
   * @param {string[]} turns From the start of the game.
   * @param {string} hint A turn that meets the task there.
   * @param {boolean} shown Whether the board plays the solution by itself.
   * @param {string} [praise] For the turn before.
   */
  async function attempt(turns, hint, shown, praise) {
    const position = await easel.show(game, turns);
    helped ||= shown;
    offerHelp(position, hint, shown);
    desk.say({ title: shown ? t("puzzles.solution") : (praise ?? t("game.your-turn")) });
    const turn = shown ? hint : await easel.ask(position);
    desk.setTools([list, skip]);
    const after = await (shown ? easel.playOut(position, [turn]) : easel.show(game, [...turns, turn]));
    const judged = await easel.call(() => host.judgePuzzle(id, after.turns.slice(puzzle.after.length)));
    const text = phrase(judged.reason);
    if (judged.verdict === "wrong" || judged.verdict === "slower") {
      helped = true;
      const retry = (/** @type {boolean} */ show) => () => easel.start(() => attempt(turns, hint, show));
      const choices = [
        { label: t("puzzles.solution"), run: retry(true) },
        { label: t("common.retry"), primary: true, run: retry(false) },
      ];
      desk.say({ title: t(`puzzles.${judged.verdict}`), text, tone: "warning", choices });
      return easel.playOut(after, judged.refutation);
    }
    if (judged.verdict === "solved") finish(shown, judged.reason.key === "puzzle-solved" ? undefined : text);
    const answered = await easel.playOut(after, judged.reply ? [judged.reply] : []);
    if (judged.verdict === "right") return attempt(answered.turns, judged.hint ?? "", shown, text);
  }

  /**
   * @param {Position} position
   * @param {string} hint
   * @param {boolean} shown
   */
  function offerHelp(position, hint, shown) {
    let steps = 0;
    const giveHint = () => {
      helped = true;
      steps += 1;
      easel.hint(position, hint, steps);
    };
    const solution = () => easel.start(() => attempt(position.turns, hint, true));
    desk.setTools([
      list,
      { label: t("game.hint"), icon: "hint", disabled: shown, run: giveHint },
      { label: t("puzzles.solution"), icon: "check", disabled: shown, run: solution },
      { label: t("game.flip"), icon: "flip", run: () => desk.board.flip(!desk.board.flipped) },
      skip,
    ]);
  }

  /**
   * @param {boolean} shown
   * @param {string} [text] Why it is solved, where the game is not over.
   */
  function finish(shown, text) {
    if (!shown) keepResult(id, helped ? "helped" : "clean");
    desk.say({ title: shown ? t("puzzles.shown") : t("puzzles.solved"), text, tone: "result" });
    desk.setTools([
      list,
      { label: t("puzzles.again"), icon: "again", run: begin },
      { label: t("nav.analysis"), icon: "search", href: positionPath("analysis", game, puzzle.after) },
      { label: t("puzzles.next"), icon: "next", primary: true, run: openNext },
    ]);
  }

  function begin() {
    easel.start(() => attempt(puzzle.after, puzzle.solution[0], false));
  }

  // The board alone does not show the rules that a spec switches on.
  const chosen = game.split(/[:,]/);
  const flags = kindOf(game).about.options.filter(({ kind, key }) => kind === "flag" && chosen.includes(key));
  fill(
    desk.heading,
    h(
      "div",
      { class: "title-row" },
      h("h1", {}, title),
      h("p", { class: "aside" }, t("puzzles.grade", { grade: difficulty })),
    ),
    h("p", { class: "task" }, seatMark(seat), " ", t("puzzles.you-are", { name: inkName(seat) }), " ", phrase(task)),
    flags.map(({ label }) => h("p", { class: "task rule" }, t(label))),
  );
  page.show(title, desk.element);
  begin();
}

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
import { withTurn } from "../../shell/turns.js";
import { Easel } from "../study/easel.js";
import { positionPath } from "../study/words.js";
import { historyIn, keepResult, keepTry, puzzlesOf } from "./progress.js";
import { ratingOf } from "./rating.js";
import { seriesOf } from "./series.js";

/** @param {import("../../shell/router.js").Page} page */
export default async function solve(page) {
  const puzzle = await host.puzzle(page.params.id);
  const puzzles = await puzzlesOf(kindOf(puzzle.game).name);
  if (page.signal.aborted) return;
  const { id, game, seat, theme, difficulty, task } = puzzle;
  const easel = new Easel("puzzle", page.signal);
  const { desk } = easel;
  const title = t(`puzzle-theme-${theme}`);
  const { next, back, place } = seriesOf(page.query, puzzle, puzzles);
  const caption = place ? t("puzzles.place", place) : t("puzzles.grade", { grade: difficulty });
  const standing = h("p", { class: "aside", role: "status" }, caption);
  /** @type {boolean | undefined} Whether it was solved without help, once that is decided. */
  let isClean;

  const openNext = () => navigate(next());
  /** @type {import("../../lib/controls.js").Action} */
  const list = { label: t(back ? "puzzles.list" : "puzzles.all"), icon: "book", href: back ?? "puzzles" };
  /** @type {import("../../lib/controls.js").Action} */
  const skip = { label: t("again.skip"), icon: "next", run: openNext };

  /**
   * The first outcome is the try's. A miss is stored at once, so that leaving does not undo it.
   *
   * @param {boolean} solved
   */
  function count(solved) {
    if (isClean !== undefined) return;
    isClean = solved;
    const before = ratingOf(historyIn(puzzles));
    keepTry(id, solved);
    const rating = ratingOf(historyIn(puzzles));
    const change = `${rating < before ? "−" : "+"}${Math.abs(rating - before)}`;
    standing.className = "rating";
    fill(
      standing,
      t("puzzles.rating", { rating: `${rating}` }),
      " ",
      h("b", { class: rating > before && "gain" }, change),
    );
  }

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
    if (shown) count(false);
    offerHelp(position, hint, shown);
    desk.say({ title: shown ? t("puzzles.solution") : (praise ?? t("game.your-turn")) });
    const turn = shown ? hint : await easel.ask(position);
    desk.setTools([list, skip]);
    const after = await (shown ? easel.playOut(position, [turn]) : easel.show(game, [...turns, turn]));
    const judged = await easel.call(() => host.judgePuzzle(id, after.turns.slice(puzzle.after.length)));
    const text = withTurn(judged.reason, game, after.turns);
    if (judged.verdict === "wrong" || judged.verdict === "slower") {
      count(false);
      const retry = (/** @type {boolean} */ show) => () => easel.start(() => attempt(turns, hint, show));
      const watch = () => easel.start(() => easel.demonstrate(game, turns, [turn, ...judged.refutation]));
      const choices = [
        { label: t("puzzles.solution"), run: retry(true) },
        ...(judged.refutation.length > 0 ? [{ label: t("puzzles.watch"), run: watch }] : []),
        { label: t("common.retry"), primary: true, run: retry(false) },
      ];
      desk.say({ title: t(`puzzles.${judged.verdict}`), text, tone: "warning", choices });
      return easel.playOut(after, judged.refutation);
    }
    if (judged.verdict === "solved")
      finish(shown, judged.reason.key === "puzzle-solved" ? undefined : phrase(judged.reason));
    const answered = await easel.playOut(after, judged.reply ? [judged.reply] : []);
    if (judged.verdict === "right") return attempt(answered.turns, judged.hint ?? "", shown, phrase(judged.reason));
  }

  /**
   * @param {Position} position
   * @param {string} hint
   * @param {boolean} shown
   */
  function offerHelp(position, hint, shown) {
    let steps = 0;
    const giveHint = () => {
      count(false);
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
    count(true);
    if (!shown) keepResult(id, isClean ? "clean" : "helped");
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
    h("div", { class: "title-row" }, h("h1", {}, title), standing),
    h("p", { class: "task" }, seatMark(seat), " ", t("puzzles.you-are", { name: inkName(seat) }), " ", phrase(task)),
    flags.map(({ label }) => h("p", { class: "task rule" }, t(label))),
  );
  page.show(title, desk.element);
  begin();
}

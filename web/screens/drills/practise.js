/**
 * Sets the positions that are due, one after another.
 *
 * @import { Action } from "../../lib/controls.js"
 */
import { inkName } from "../../board/describe.js";
import { fill, h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { navigate } from "../../shell/router.js";
import { caughtUp } from "../../shell/sync.js";
import { withTurn } from "../../shell/turns.js";
import { Easel } from "../study/easel.js";
import { faultButtons, punishment, stakes } from "../study/fault.js";
import { Reviewer } from "../study/reviewer.js";
import { attempt } from "../study/try-again.js";
import { positionPath } from "../study/words.js";
import { drillsOf, dueOf, keepTry, reviewsOf } from "./facts.js";
import { daysUntil } from "./schedule.js";
import { pathWith, playerIn } from "./words.js";

const AT_ONE_SITTING = 10;

/** @param {import("../../shell/router.js").Page} page */
export default async function practise(page) {
  await caughtUp();
  if (page.signal.aborted) return;
  const [player, kind, reason] = [playerIn(page.query), page.query.get("game"), page.query.get("reason")];
  const home = pathWith("drills", { player });
  const due = () => {
    const reviews = [...reviewsOf(player).values()].filter((review) => !kind || review.kind === kind);
    return dueOf(drillsOf(reviews)).filter(({ mistake }) => !reason || mistake.reason.key === reason);
  };
  const drills = due().slice(0, AT_ONE_SITTING);
  if (drills.length === 0) return navigate(home, { replace: true });

  const easel = new Easel("review", page.signal);
  const { desk } = easel;
  const [title, task] = [h("h1"), h("p", { class: "task drill" })];
  /** @type {Action} */
  const leave = { label: t("again.stop"), icon: "close", href: home };
  let found = 0;

  /** @type {(index: number) => void} */
  const begin = (index) => easel.start(() => (index < drills.length ? pose(index) : conclude()));

  /** @param {number} index */
  async function pose(index) {
    const { id, game, before, mistake } = drills[index];
    const reviewer = new Reviewer({ game, turns: before }, page.signal, () => {});
    let isClean = true;
    // Kept at once, so that leaving the page does not undo a miss.
    const missed = () => {
      isClean = false;
      keepTry(id, false);
    };
    fill(title, t("again.title", { number: index + 1, total: drills.length }));
    fill(task, t("game.to-play", { name: inkName(mistake.seat) }));
    fill(desk.extra);
    desk.board.flip((await easel.load(game, before)).seats === 2 && mistake.seat === 2);
    const wanted = withTurn({ key: "again.task", args: { turn: mistake.turn } }, game, before);
    const note = { text: [...wanted, " ", stakes(mistake)] };
    /** @type {Action} */
    const skip = { label: t("again.skip"), icon: "next", run: () => begin(index + 1) };
    const result = await attempt(easel, Object.assign(reviewer, { missed }), mistake, note, [leave, skip]);
    if (isClean) found += 1;
    await explain(index, result !== "skipped", keepTry(id, isClean));
  }

  /**
   * @param {number} index
   * @param {boolean} isSolved
   * @param {import("./schedule.js").Standing} standing
   */
  async function explain(index, isSolved, { due, learnt }) {
    const { game, before, mistake } = drills[index];
    const again = Number.isFinite(due)
      ? t("drills.comes-back", { count: daysUntil(due) })
      : learnt && t("drills.known");
    fill(task, [isSolved && t("again.right"), again].filter(Boolean).join(" "));
    const choices = [
      { label: t("nav.analysis"), href: positionPath("analysis", game, before) },
      { label: t("again.go-on"), primary: true, run: () => begin(index + 1) },
    ];
    const say = (/** @type {boolean} */ isBetter) => {
      if (isBetter) return desk.say({ title: t("fault.better"), text: stakes(mistake), choices });
      const text = withTurn(mistake.reason, game, [...before, mistake.turn]);
      desk.say({ title: t("drills.in-the-game"), text, tone: "warning", choices });
    };
    fill(desk.extra, faultButtons(easel, game, before, mistake, say));
    say(false);
    if (isSolved) return;
    await easel.demonstrate(game, before, [mistake.turn, ...punishment(mistake)]);
    await easel.demonstrate(game, before, [mistake.best]);
  }

  function conclude() {
    const more = {
      label: t("drills.more"),
      primary: true,
      run: () => navigate(`drills/practise?${page.query}`, { replace: true }),
    };
    fill(task);
    fill(desk.extra);
    desk.say({
      title: t("again.done"),
      text: t("again.score", { found, total: drills.length }),
      tone: "result",
      choices: [{ label: t("drills.back"), href: home }, ...(due().length > 0 ? [more] : [])],
    });
  }

  fill(desk.heading, title, task);
  desk.setTools([leave]);
  page.show(t("drills.practise"), desk.element);
  begin(0);
}

/**
 * The one turn of a finished game that its player can learn most from, to try again.
 *
 * @import { ReviewedTurn } from "../../host/types.js"
 * @import { Action } from "../../lib/controls.js"
 */
import { inkName } from "../../board/describe.js";
import { fill, h } from "../../lib/dom.js";
import { phrase, t } from "../../lib/messages.js";
import { navigate } from "../../shell/router.js";
import { withTurn } from "../../shell/turns.js";
import { openGame } from "../../shell/who.js";
import { onward } from "../game/onward.js";
import { isYou } from "../game/words.js";
import { Easel } from "./easel.js";
import { punishment } from "./fault.js";
import { Reviewer } from "./reviewer.js";
import { attempt } from "./try-again.js";
import { isFaulted, mostUseful } from "./verdicts.js";

/** For the whole game, and the bounds for one turn. */
const REVIEW_MS = 1200;
const [LEAST_MS, MOST_MS] = [20, 100];

/** @param {import("../../shell/router.js").Page} page */
export default async function moment(page) {
  const { found: finished, key } = await openGame(page);
  const { id, game, turns, status, yours, seats } = finished;
  if (page.signal.aborted) return;
  if (!status.over || yours.length === 0) return navigate(`g/${id}`, { replace: true });
  const easel = new Easel("review", page.signal);
  const { desk } = easel;
  const time = Math.round(Math.min(MOST_MS, Math.max(LEAST_MS, REVIEW_MS / turns.length)));
  const record = { game, turns, winner: status.winner, reason: status.reason };
  const reviewer = new Reviewer(record, page.signal, () => {}, time);
  const task = h("p", { class: "task" }, t("moment.looking"));
  /** @type {Action} */
  const back = { label: t("game.to-present"), icon: "previous", href: `g/${id}` };
  const leave = [
    { label: t("game.review"), href: `review/${id}` },
    { ...onward({ game: finished, key }), icon: undefined },
  ];

  async function find() {
    await easel.call(async () => {
      await reviewer.run();
      if (reviewer.failure) throw reviewer.failure;
    });
    const turn = mostUseful(reviewer.turns, yours);
    return turn ? pose(turn) : navigate(`g/${id}`, { replace: true });
  }

  /** @param {ReviewedTurn} turn */
  async function pose(turn) {
    const faulted = isFaulted(turn);
    const title = yours.length > 1 ? inkName(turn.seat) : undefined;
    /** @type {Action} */
    const why = { label: t("moment.why"), icon: "search", run: () => easel.start(() => playOut(turn)) };
    const tools = faulted && turn.refutation.length > 0 ? [back, why] : [back];
    task.textContent = t(faulted ? "moment.better" : "moment.again");
    const result = await attempt(easel, reviewer, turn, { title, text: remark(turn) }, tools);
    if (result === "skipped") {
      desk.say({ text: t("moment.answer"), choices: leave });
      await easel.demonstrate(game, turns.slice(0, turn.ply), [turn.best]);
    } else desk.say({ title: t(faulted ? "again.right" : "moment.found"), tone: "result", choices: leave });
  }

  /** @param {ReviewedTurn} turn */
  async function playOut(turn) {
    const choices = [{ label: t("common.retry"), primary: true, run: () => easel.start(() => pose(turn)) }];
    desk.say({ text: withTurn(turn.reason, game, turns.slice(0, turn.ply + 1)), tone: "warning", choices });
    await easel.demonstrate(game, turns.slice(0, turn.ply), [turn.turn, ...punishment(turn)]);
  }

  fill(desk.heading, h("h1", {}, t("moment.title")), task);
  desk.board.flip(seats.length === 2 && isYou(finished, 2));
  desk.show(finished);
  desk.setTools([back]);
  page.show(t("moment.title"), desk.element);
  easel.start(find);
}

/**
 * A reason that names an answer waits until the board shows that turn.
 *
 * @param {ReviewedTurn} turn
 */
function remark(turn) {
  if (!isFaulted(turn)) return t("moment.clean");
  return turn.reason.args?.turn === undefined ? phrase(turn.reason) : t("moment.answered");
}

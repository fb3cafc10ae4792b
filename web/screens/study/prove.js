/**
 * Runs the solver on a position, and lets the visitor play against what it has proved.
 *
 * @import { Pondered, Proved } from "../../host/types.js"
 * @import { Action } from "../../lib/controls.js"
 */
import { inkName } from "../../board/describe.js";
import { gesturesOf } from "../../board/walk.js";
import { host } from "../../host/index.js";
import { Thinker } from "../../host/thinker.js";
import { fill, h } from "../../lib/dom.js";
import { explain, t } from "../../lib/messages.js";
import { withTurn } from "../../shell/turns.js";
import { Easel } from "./easel.js";
import { standing, turnsOf } from "./words.js";

/** For a turn of the side that has no proved win. */
const RESISTANCE_MS = 1000;

/** @param {import("../../shell/router.js").Page} page */
export default async function provePage(page) {
  const { game, turns: start } = await host.position(page.query.get("game") ?? "", turnsOf(page.query), {
    steps: false,
  });
  if (page.signal.aborted) return;
  const [easel, thinker] = [new Easel("review", page.signal), new Thinker()];
  const { desk } = easel;
  const task = h("p", { class: "task proof" });
  /** @type {Map<string, Proved>} By the turns that lead there. */
  const proofs = new Map();
  /** @type {Action} */
  const back = { label: t("nav.analysis"), icon: "previous", href: `analysis?${page.query}` };

  /** @param {() => unknown} script */
  function begin(script) {
    // An idle solver keeps its tables, which make the next proof quick.
    if (thinker.isBusy) thinker.stop();
    easel.start(script);
  }

  /**
   * @param {string[]} turns
   * @param {Action[]} tools
   * @param {string} [text] What is said meanwhile.
   * @returns {Promise<Proved>}
   */
  async function prove(turns, tools, text = t("prove.patience")) {
    const known = proofs.get(`${turns}`);
    if (known) return known;
    fill(task);
    desk.setTools(tools);
    desk.say({ title: t("prove.working"), text, tone: "passing" });
    const follower = {
      advanced: (/** @type {Pondered} */ news) => fill(task, headway(news)),
      delayed: (/** @type {unknown} */ error) => fill(task, `${explain(error)} ${t("ponder.waiting")}`),
    };
    const proved = (await easel.call(() => thinker.ponder({ game, turns, prove: true }, follower)))?.proved;
    if (!proved) {
      await easel.choose({ title: t("prove.nothing") }, { retry: t("common.retry") });
      return prove(turns, tools, text);
    }
    proofs.set(`${turns}`, proved);
    return proved;
  }

  async function open() {
    const { status, steps } = await easel.show(game, start);
    if (status.over) return desk.say({ title: standing({}, status), tone: "result", choices: [back] });
    const proved = await prove(start, [back, { label: t("analysis.stop"), icon: "close", run: () => begin(stopped) }]);
    const side = (/** @type {number} */ seat) => ({
      label: t("prove.play-as", { name: inkName(seat) }),
      run: () => {
        desk.board.flip(seat === 2);
        begin(() => play(seat, [start]));
      },
    });
    const { turn } = proved;
    if (turn) desk.board.sketch([{ gestures: gesturesOf(steps, turn), look: "hint" }]);
    fill(task, `${claim(proved)} ${t("prove.invitation")}`);
    desk.say({
      title: t("prove.done"),
      text: turn ? withTurn({ key: "prove.begins", args: { turn } }, game, start) : undefined,
      tone: "result",
      choices: [back, side(1), side(2)],
    });
  }

  function stopped() {
    const again = { label: t("common.retry"), primary: true, run: () => begin(open) };
    desk.say({ title: t("prove.nothing"), choices: [back, again] });
  }

  /**
   * @param {number} seat The visitor's.
   * @param {string[][]} stops The position to play on from, and before it those in which the visitor chose a turn.
   * @returns {Promise<void>}
   */
  async function play(seat, [turns, ...stops]) {
    const takeBack = () => begin(() => play(seat, stops));
    const tools = () => [
      /** @type {Action} */ ({ label: t("analysis.stop"), icon: "close", run: () => begin(open) }),
      /** @type {Action} */ ({ label: t("game.undo"), icon: "undo", disabled: stops.length === 0, run: takeBack }),
    ];
    let position = await easel.show(game, turns);
    /** @type {Proved | undefined} How things stood before the visitor's turn, just after it. */
    let before;
    while (!position.status.over) {
      const { turns, status } = position;
      const hasStrayed = before?.turn && before.turn !== turns.at(-1);
      const proved = await prove(turns, tools(), hasStrayed ? t("prove.strayed") : undefined);
      fill(task, claim(proved));
      desk.setTools(tools());
      if (before && before.winner !== proved.winner) {
        const note = { title: t(before.winner ? "prove.win-lost" : "prove.draw-lost"), text: claim(proved) };
        const labels = { on: t("again.go-on"), back: t("game.undo") };
        if ((await easel.choose({ ...note, tone: "warning" }, labels)) === "back") return takeBack();
      }
      before = status.to_move === seat ? proved : undefined;
      const turn = before ? await ask(position, proved, tools()) : (proved.turn ?? (await resist(turns)));
      if (before) stops.unshift(turns);
      position = await easel.show(game, [...turns, turn], { replay: !before });
      // After a winning turn the loser's position needs no proof of its own.
      if (turn === proved.turn && position.status.to_move !== proved.winner) {
        proofs.set(`${position.turns}`, { winner: proved.winner, turn: null });
      }
    }
    fill(task);
    desk.setTools(tools());
    desk.say({ title: standing({}, position.status), tone: "result", seat: position.status.winner });
  }

  /**
   * @param {import("../../host/server.js").Position} position
   * @param {Proved} proved
   * @param {Action[]} tools
   */
  function ask(position, { turn }, tools) {
    /** @type {Action[]} */
    const hint = turn ? [{ label: t("again.show"), icon: "hint", run: () => easel.hint(position, turn) }] : [];
    desk.setTools([...tools, ...hint]);
    desk.say({ title: standing({}, position.status) });
    return easel.ask(position);
  }

  /** @param {string[]} turns */
  async function resist(turns) {
    desk.say({ title: t("prove.resisting"), tone: "passing" });
    return (await easel.call(() => host.advice(game, turns, { time_ms: RESISTANCE_MS }))).turn;
  }

  page.signal.addEventListener("abort", () => thinker.stop());
  fill(desk.heading, h("h1", {}, t("prove.title")), task);
  desk.board.flip(page.query.has("flipped"));
  desk.setTools([back]);
  page.show(t("prove.title"), desk.element);
  begin(open);
}

/** @param {Proved} proved */
function claim({ winner }) {
  return winner ? t("analysis.proved-win", { name: inkName(winner) }) : t("analysis.proved-draw");
}

/** @param {Pondered} news */
function headway({ nodes, refuted: [outermost] }) {
  const searched = t("ponder.searched", { nodes });
  return outermost ? `${searched} ${t("prove.refuted", { done: outermost[0], total: outermost[1] })}` : searched;
}

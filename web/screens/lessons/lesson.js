/**
 * One lesson, a step at a time.
 *
 * @import { LessonStep } from "../../host/types.js"
 * @import { Position } from "../../host/server.js"
 */

import { gesturesOf } from "../../board/walk.js";
import { HostError } from "../../host/error.js";
import { host } from "../../host/index.js";
import { fill, h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { gameText, kindOf, setupPath } from "../../shell/catalogue.js";
import { rewritePath } from "../../shell/router.js";
import { Easel } from "../study/easel.js";
import { markDone, stepsDone } from "./course.js";
import { GOALS, goalAfter } from "./goals.js";

const THINKING_MS = 300;

/** @param {import("../../shell/router.js").Page} page */
export default function lesson(page) {
  const { name: game, lessons } = kindOf(page.params.game);
  const index = lessons.findIndex(({ name }) => name === page.params.name);
  if (index < 0) throw new HostError("not-found", 404);
  const [{ name, steps }, following] = [lessons[index], lessons.at(index + 1)];
  const easel = new Easel("lesson", page.signal);
  const { desk } = easel;
  const words = h("div", { "aria-live": "polite" });
  const dots = h("nav", { class: "dots", "aria-label": t("lessons.progress") });
  let number = 0;

  /** @param {number} chosen */
  function open(chosen) {
    number = chosen;
    const step = steps[number];
    rewritePath(`lessons/${game}/${name}?step=${number + 1}`);
    fill(words, h("h1", {}, t(`lesson.${step.name}.title`)), h("p", { class: "task" }, t(`lesson.${step.name}.text`)));
    drawDots();
    easel.shaded = step.overlay ?? false;
    easel.start(() => practise(step, []));
  }

  function drawDots() {
    const done = stepsDone();
    const dot = (/** @type {LessonStep} */ step, /** @type {number} */ place) => {
      const state = { class: done.includes(step.name) && "done", "aria-current": place === number && "step" };
      const label = ` ${t(`lesson.${step.name}.title`)}${state.class ? `, ${t("lessons.finished")}` : ""}`;
      const attributes = { type: "button", "data-key": step.name, ...state, onclick: () => open(place) };
      return h("button", attributes, `${place + 1}`, h("span", { class: "unseen" }, label));
    };
    fill(dots, steps.map(dot));
  }

  /**
   * Asks for a turn, and goes on from there.
   *
   * @param {LessonStep} step
   * @param {string[]} played Since the step's position, two to a round.
   */
  async function practise(step, played) {
    const position = await easel.show(step.game, [...(step.after?.split(" ") ?? []), ...played]);
    const { until } = step;
    const seat = position.status.to_move ?? 1;
    const nodes = position.steps.nodes.map((node) => (until && node.effect === until ? { ...node, ends: true } : node));
    const steps = { ...position.steps, nodes };
    const restart = (/** @type {string[]} */ turns) => () => easel.start(() => practise(step, turns));
    /** @param {string} text */
    const fail = (text) => {
      const choices = [
        ...(played.length > 0 ? [{ label: t("lessons.restart"), run: restart([]) }] : []),
        { label: t("common.retry"), primary: true, run: restart(played) },
      ];
      desk.say({ title: t("lessons.not-yet"), text, tone: "warning", choices });
    };
    const giveHint = async () => {
      const known = step.hint ?? (played.length === 0 ? step.solutions?.[0] : undefined);
      const turn = known ?? (await host.advice(step.game, position.turns, { time_ms: THINKING_MS })).turn;
      if (desk.board.hand && easel.position === position) easel.hint({ ...position, steps }, turn);
    };
    desk.setTools([
      { label: t("game.undo"), icon: "undo", disabled: played.length === 0, run: restart(played.slice(0, -2)) },
      { label: t("game.hint"), icon: "hint", run: giveHint },
      { label: t("lessons.all"), icon: "book", href: "lessons" },
    ]);
    const isSetUp = goalAfter(step, played.length) !== step.goal;
    desk.say({ title: t("game.your-turn"), text: isSetUp ? gameText(game, "lessons.now-win") : undefined });
    const rings = [...ring(steps, step.aim, "aim"), ...ring(steps, step.avoid, "faulted ring")];
    desk.board.sketch(rings);
    if (rings.length > 0) desk.board.speak(t("lessons.ring", { place: step.aim ?? step.avoid ?? "" }));

    const turn = await easel.ask({ ...position, steps });
    if (step.aim && gesturesOf(steps, turn).at(-1)?.name !== step.aim) return fail(t("lessons.missed"));
    if (until) return succeed(step);
    const after = await easel.show(step.game, [...position.turns, turn]);
    const goal = goalAfter(step, played.length);
    if (!(await easel.call(async () => GOALS[goal](after, seat, step)))) {
      fail(gameText(game, `lessons.failed.${after.status.over ? "alive" : goal}`));
      return goal === "win" || answer(after);
    }
    if (!step.level || after.status.over) return succeed(step);
    desk.say({ title: t("lessons.waiting") });
    const { status, turns } = await answer(after, step.level);
    if (!status.over) return practise(step, [...played, turn, turns[turns.length - 1]]);
    return status.winner === seat ? succeed(step) : fail(t("lessons.lost"));
  }

  /**
   * Plays the computer's turn, if the game goes on.
   *
   * @param {Position} position
   * @param {number} [level]
   */
  async function answer(position, level) {
    if (position.status.over) return position;
    const { turn } = await easel.call(() =>
      host.advice(position.game, position.turns, { level, time_ms: THINKING_MS }),
    );
    return easel.playOut(position, [turn]);
  }

  /** @param {LessonStep} step */
  function succeed(step) {
    markDone(step);
    drawDots();
    const onward = following
      ? { label: t("lessons.next-lesson"), href: `lessons/${game}/${following.name}` }
      : { label: t("nav.puzzles"), href: "puzzles" };
    const choices =
      number + 1 < steps.length
        ? [{ label: t("again.go-on"), primary: true, run: () => open(number + 1) }]
        : [
            { label: t("lessons.play"), href: setupPath(game) },
            { ...onward, primary: true },
          ];
    const title = step.level ? t("game.you-win") : t("lessons.right");
    desk.say({ title, text: t(`lesson.${step.name}.done`), tone: "result", choices });
  }

  fill(desk.heading, dots, words);
  page.show(t(`lesson.${name}.title`), desk.element);
  const asked = Number(page.query.get("step")) - 1;
  const firstUndone = steps.findIndex((step) => !stepsDone().includes(step.name));
  open(asked in steps ? asked : Math.max(0, firstUndone));
}

/**
 * A ring round a place that the turn can reach.
 *
 * @param {import("../../board/walk.js").StepGraph} graph
 * @param {string | undefined} name
 * @param {string} look
 */
function ring(graph, name, look) {
  const at = name && graph.nodes.find((node) => node.name === name)?.at;
  return at ? [{ gestures: [{ effect: /** @type {const} */ ("pick"), at, name }], look }] : [];
}

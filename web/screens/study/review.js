/**
 * The review of a game: a served one by its id, or any by the turns in the address.
 *
 * @import { ReviewedTurn } from "../../host/types.js"
 * @import { Subject } from "./review-subject.js"
 * @import { Action } from "../../lib/controls.js"
 */
import { seatMark } from "../../board/shapes.js";
import { TurnList } from "../../board/turn-list.js";
import { gesturesOf } from "../../board/walk.js";
import { menu, table } from "../../lib/controls.js";
import { fill, h, refresh } from "../../lib/dom.js";
import { explain, phrase, t } from "../../lib/messages.js";
import { navigate } from "../../shell/router.js";
import { playedPictures, withTurn } from "../../shell/turns.js";
import { annotate } from "./annotate.js";
import { exportTree, showLink } from "./dialogs.js";
import { Easel } from "./easel.js";
import { faultButtons, stakes } from "./fault.js";
import { Graph } from "./graph.js";
import { guessQuery } from "./guessed.js";
import { linkedGame, notebookOf, servedGame } from "./review-subject.js";
import { Reviewer } from "./reviewer.js";
import { tryAgain } from "./try-again.js";
import { isFaulted, isMistake, SIGNS } from "./verdicts.js";
import { chance, headline, playerName, positionPath } from "./words.js";

/** As much as a mistake costs. */
const VISIBLE_FALL = 0.2;

/** @param {import("../../shell/router.js").Page} page */
export default async function review(page) {
  const { id } = page.params;
  const subject = await (id ? servedGame(id) : linkedGame(page.query));
  if (page.signal.aborted) return;
  const { game, turns } = subject.record;
  if (turns.length === 0) return navigate(positionPath("analysis", game, []), { replace: true });
  page.show(t("game.review"), new Review(subject, page.signal, page.query.has("flipped")).element);
}

class Review {
  /** How many turns the board shows. */
  #shown;
  /** Whether the reader has looked about, so that the board must not jump when the review is complete. */
  #browsed = false;
  #practising = false;
  /** Whether the board has left the game for a line that was not played. */
  #demonstrating = false;
  #fault = h("div", { class: "fault-slot" });
  #tally = h("div", { class: "tally" });
  #subject;
  #easel;
  #reviewer;
  #graph;
  #list;

  /**
   * @param {Subject} subject
   * @param {AbortSignal} signal
   * @param {boolean} flipped
   */
  constructor(subject, signal, flipped) {
    const { record, seats } = subject;
    /** @param {number} plies */
    const browse = (plies) => {
      this.#browsed = true;
      if (plies !== this.#shown || this.#practising || this.#demonstrating) this.#go(plies);
    };
    this.#subject = subject;
    this.#shown = record.turns.length;
    this.#easel = new Easel("review", signal);
    this.#graph = new Graph(record.turns.length, seats, browse);
    this.#list = new TurnList(browse, signal);
    this.#reviewer = new Reviewer(record, signal, () => this.#advanced());
    const { desk } = this.#easel;
    this.element = desk.element;
    desk.board.flip(flipped);
    fill(desk.heading, h("h1", {}, headline(record)), this.#graph.element, this.#tally, this.#fault);
    fill(desk.extra, this.#list.element);
    this.#advanced();
    this.#reviewer.run();
  }

  #advanced() {
    const { turns, turningPoint, complete } = this.#reviewer;
    this.#graph.draw(turns, complete ? turningPoint : null);
    refresh(this.#tally, tally(this.#subject, turns));
    if (this.#practising) return;
    if (this.#demonstrating) {
      this.#point(this.#shown);
      return this.#easel.desk.setTools(this.#tools());
    }
    this.#go(complete && !this.#browsed && turningPoint !== null ? turningPoint + 1 : this.#shown);
  }

  /** @param {number} plies */
  #go(plies) {
    const [easel, { game, turns }] = [this.#easel, this.#subject.record];
    const replay = plies === this.#shown + 1;
    const judged = this.#reviewer.at(plies - 1);
    this.#shown = plies;
    this.#practising = this.#demonstrating = false;
    this.#point(plies);
    const leave = (/** @type {boolean} */ isBetter) => {
      this.#demonstrating = this.#browsed = true;
      easel.desk.say(judged && isBetter ? { title: t("fault.better"), text: stakes(judged) } : this.#note(judged));
    };
    refresh(this.#fault, judged && faultButtons(easel, game, turns.slice(0, judged.ply), judged, leave));
    easel.desk.setTools(this.#tools());
    easel.start(async () => {
      easel.desk.say(this.#note(judged));
      const { steps } = await easel.show(game, turns.slice(0, plies), { replay });
      easel.desk.say(this.#note(judged));
      const answer = judged && isFaulted(judged) && judged.refutation[0];
      if (answer) easel.desk.board.sketch([{ gestures: gesturesOf(steps, answer), look: "faulted" }]);
    });
  }

  /** @param {number} plies */
  #point(plies) {
    const { record, scene } = this.#subject;
    const signed = playedPictures({ ...record, scene }).map((picture, ply) =>
      h("span", {}, picture, SIGNS[this.#reviewer.at(ply)?.verdict ?? ""]),
    );
    this.#list.show(signed, plies, scene);
    this.#graph.point(plies);
  }

  /**
   * @param {ReviewedTurn | undefined} judged
   * @returns {import("../../board/desk.js").Note}
   */
  #note(judged) {
    const reviewer = this.#reviewer;
    const { turns, complete, failure, turningPoint, conclusion } = reviewer;
    if (failure) {
      const choices = [{ label: t("common.retry"), primary: true, run: () => void reviewer.run() }];
      return { text: explain(failure), tone: "warning", choices };
    }
    const { record } = this.#subject;
    // In a game that goes on, a fault in the latest turn is the greater news.
    const opensWithConclusion = !this.#browsed && (record.winner || !judged || !isFaulted(judged));
    if (conclusion && (this.#shown === 0 || opensWithConclusion)) {
      const title = record.winner ? t("game.wins", { name: playerName(record, record.winner) }) : undefined;
      return { title, text: phrase(conclusion) };
    }
    if (!judged) {
      const { first } = reviewer;
      if (first > 0 && this.#shown <= first) return { text: t("review.guessed") };
      const progress = { done: turns.length, total: this.#subject.record.turns.length - first };
      return complete
        ? { text: t("review.browse") }
        : { title: t("review.working"), text: t("review.progress", progress) };
    }
    const after = chance(judged.win_probability, judged.proved);
    const verdict =
      complete && judged.ply === turningPoint ? t("review.turning-point") : t(`verdict.${judged.verdict}`);
    const title = `${playerName(this.#subject.record, judged.seat)}: ${verdict}`;
    // The title has said that a good turn is good.
    const praise = judged.reason.key === `why-${judged.verdict}` ? undefined : phrase(judged.reason);
    if (!isFaulted(judged))
      return { title: `${title} (${after})`, text: this.#isRevised(judged) ? t("review.revised") : praise };
    const before = chance(judged.best_probability, judged.best_proved);
    const text = withTurn(judged.reason, record.game, record.turns.slice(0, judged.ply + 1));
    return { title: `${title} (${before} → ${after})`, text, tone: isMistake(judged) ? "warning" : "plain" };
  }

  /**
   * Whether the graph falls at a turn that is not to blame.
   *
   * @param {ReviewedTurn} judged
   */
  #isRevised({ ply, seat, best_probability }) {
    const last = this.#subject.seats === 2 && this.#reviewer.at(ply - 1);
    if (!last) return false;
    return (last.seat === seat ? last.win_probability : 1 - last.win_probability) - best_probability >= VISIBLE_FALL;
  }

  /** @returns {Action[]} */
  #tools() {
    const { turns, turningPoint } = this.#reviewer;
    const mistakes = turns.filter((turn) => isMistake(turn) || turn.ply === turningPoint);
    const next = mistakes.find(({ ply }) => ply >= this.#shown) ?? mistakes.at(0);
    const showNext = () => {
      this.#browsed = true;
      if (next) this.#go(next.ply + 1);
    };
    const ready = this.#reviewer.complete && mistakes.length > 0;
    return [
      { label: t("review.next"), icon: "flag", disabled: !next, run: showNext },
      {
        label: t("review.try-again"),
        icon: "again",
        primary: true,
        disabled: !ready,
        run: () => this.#choose(mistakes),
      },
      { label: t("nav.analysis"), icon: "search", run: () => this.#analyse() },
      { label: t("game.more"), icon: "more", run: () => this.#openMenu() },
    ];
  }

  /**
   * Finds out whose mistakes to try again.
   *
   * @param {ReviewedTurn[]} mistakes
   */
  #choose(mistakes) {
    const { record, yours } = this.#subject;
    const seats = [...new Set(mistakes.map(({ seat }) => seat))].sort();
    const own = seats.filter((seat) => yours.includes(seat));
    const practise = (/** @type {number} */ seat) => this.#practise(mistakes.filter((turn) => turn.seat === seat));
    if (own.length === 1 || seats.length === 1) return practise(own[0] ?? seats[0]);
    menu(
      t("review.whose"),
      seats.map((seat) => ({ label: playerName(record, seat), run: () => practise(seat) })),
    );
  }

  /** @param {ReviewedTurn[]} mistakes */
  #practise(mistakes) {
    this.#practising = this.#browsed = true;
    fill(this.#fault);
    tryAgain(this.#easel, this.#reviewer, mistakes, {
      reached: (plies) => this.#point(plies),
      finished: () => this.#go(this.#shown),
    });
  }

  #analyse() {
    const [{ record }, notebook] = [this.#subject, notebookOf(this.#subject)];
    notebook.edit((tree) => annotate(tree, this.#reviewer));
    const flipped = this.#easel.desk.board.flipped && { flipped: "" };
    const more = { study: `${notebook.id}`, ...flipped, ...guessQuery(record) };
    navigate(positionPath("analysis", record.game, record.turns.slice(0, this.#shown), more));
  }

  #openMenu() {
    const [reviewer, { board }, { record, id }] = [this.#reviewer, this.#easel.desk, this.#subject];
    const { game, turns } = record;
    menu(t("game.more"), [
      { label: t("game.flip"), icon: "flip", run: () => board.flip(!board.flipped) },
      reviewer.complete && !reviewer.deep && { label: t("review.deeper"), icon: "plus", run: () => reviewer.deepen() },
      {
        label: t("review.link"),
        icon: "link",
        run: () => showLink(positionPath("review", game, turns, guessQuery(record)), t("review.link")),
      },
      {
        label: t("export.title"),
        icon: "download",
        run: () => exportTree(annotate(notebookOf(this.#subject).tree, reviewer)),
      },
      {
        label: t("nav.print"),
        icon: "print",
        href: positionPath("print", game, turns, id ? { id } : guessQuery(record)),
      },
      id !== undefined && { label: t("game.to-present"), icon: "previous", href: `g/${id}` },
      { label: t("open.another"), icon: "book", href: "analysis" },
    ]);
  }
}

/**
 * How often each player went wrong.
 *
 * @param {Subject} subject
 * @param {ReviewedTurn[]} turns
 */
function tally({ record, seats }, turns) {
  const verdicts = Object.keys(SIGNS);
  const rows = Array.from({ length: seats }, (_, index) => {
    const own = turns.filter(({ seat }) => seat === index + 1);
    const counts = verdicts.map((verdict) => h("td", {}, `${own.filter((turn) => turn.verdict === verdict).length}`));
    return h("tr", {}, h("th", { scope: "row" }, seatMark(index + 1), " ", playerName(record, index + 1)), counts);
  });
  return table("", [t("count.player"), ...verdicts.map((verdict) => t(`verdict.${verdict}`))], rows);
}

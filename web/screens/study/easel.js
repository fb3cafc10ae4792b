/**
 * A desk that is driven by scripts: "show this, ask for a turn, ask the host, say that".
 *
 * One script runs at a time. Starting another leaves the one before waiting for ever at its next `await`,
 * so a script must await nothing but the easel's own methods.
 *
 * @import { Position } from "../../host/server.js"
 * @import { Note } from "../../board/desk.js"
 */
import { calm } from "../../board/board.js";
import { describeStep } from "../../board/describe.js";
import { Desk } from "../../board/desk.js";
import { gesturesOf } from "../../board/walk.js";
import { host } from "../../host/index.js";
import { toast } from "../../lib/controls.js";
import { pause } from "../../lib/dom.js";
import { explain, t } from "../../lib/messages.js";

const POSITIONS_KEPT = 100;
const BREATH_MS = 450;
/** Without motion, the eye needs longer to find what has changed. */
const STILL_MS = 900;

export class Easel {
  desk = new Desk();
  /** Whether the position's overlay is drawn. */
  shaded = false;
  /** @type {Position | null} What the board shows. */
  position = null;
  #script = 0;
  /** @type {Map<string, Position>} */
  #positions = new Map();

  /**
   * @param {string} look A class for the desk.
   * @param {AbortSignal} signal Ends the script when the page is left.
   */
  constructor(look, signal) {
    this.desk.element.classList.add("study", look);
    signal.addEventListener("abort", () => this.start(() => {}));
  }

  /** @param {() => unknown} script */
  start(script) {
    this.#script += 1;
    this.desk.stop();
    (async () => script())().catch((error) => toast(explain(error)));
  }

  /**
   * Asks the host, and offers to ask again for as long as that fails.
   *
   * @template Answer
   * @param {() => Promise<Answer>} request
   * @returns {Promise<Answer>}
   */
  async call(request) {
    for (;;) {
      try {
        return await this.#during(request());
      } catch (error) {
        await this.choose({ text: explain(error), tone: "warning" }, { retry: t("common.retry") });
        this.desk.say({});
      }
    }
  }

  /**
   * A position with its steps and overlay, without showing it.
   *
   * @param {string} game
   * @param {string[]} turns
   */
  async load(game, turns) {
    const key = `${game} ${turns}`;
    const position = await this.call(
      async () => this.#positions.get(key) ?? host.position(game, turns, { overlay: true }),
    );
    this.#positions.set(key, position);
    if (this.#positions.size > POSITIONS_KEPT) this.#positions.delete([...this.#positions.keys()][0]);
    return position;
  }

  /**
   * @param {string} game
   * @param {string[]} turns
   * @param {{ replay?: boolean }} [options] Whether to draw the latest turn step by step.
   */
  async show(game, turns, { replay = false } = {}) {
    const position = await this.load(game, turns);
    this.position = position;
    this.shade(this.shaded);
    if (replay) await this.#during(this.desk.animate(position));
    else this.desk.show(position);
    return position;
  }

  /**
   * Plays turns that are not the viewer's own, slowly enough to follow.
   *
   * @param {Position} position
   * @param {string[]} turns
   */
  async playOut(position, turns) {
    let reached = position;
    for (const turn of turns) {
      await this.#during(pause(calm.matches ? BREATH_MS / 2 : BREATH_MS));
      reached = await this.show(reached.game, [...reached.turns, turn], { replay: true });
    }
    return reached;
  }

  /**
   * Goes to a position and plays a line out from there. Each turn lights up before it is made.
   *
   * @param {string} game
   * @param {string[]} turns
   * @param {string[]} line
   */
  async demonstrate(game, turns, line) {
    let reached = await this.show(game, turns);
    for (const turn of line) {
      const gestures = gesturesOf(reached.steps, turn);
      this.desk.board.light(gestures);
      this.desk.board.reveal(gestures[0]?.at);
      await this.#during(pause(calm.matches ? STILL_MS : BREATH_MS));
      reached = await this.show(game, [...reached.turns, turn], { replay: true });
    }
    return reached;
  }

  /**
   * Waits for a turn in the position that is shown.
   *
   * @param {Pick<Position, "steps" | "status">} position
   * @returns {Promise<string>}
   */
  ask(position) {
    return this.#during(new Promise((finished) => this.desk.ask(position, finished)));
  }

  /**
   * Waits for a choice. The last is the one suggested.
   *
   * @template {string} Choice
   * @param {Note} note
   * @param {Record<Choice, string | false>} labels
   * @returns {Promise<Choice>}
   */
  choose(note, labels) {
    const offered = /** @type {[Choice, string][]} */ (Object.entries(labels).filter(([, label]) => label));
    return this.#during(
      new Promise((chosen) => {
        const choices = offered.map(([choice, label], index) => ({
          label,
          primary: index === offered.length - 1,
          run: () => chosen(choice),
        }));
        this.desk.say({ ...note, choices });
      }),
    );
  }

  /** @param {boolean} shaded */
  shade(shaded) {
    this.shaded = shaded;
    this.desk.board.setOverlay((shaded && this.position?.overlay) || []);
  }

  /**
   * Draws a turn as a hint, and reads it out.
   *
   * @param {Position} position
   * @param {string} turn
   * @param {number} [steps] How many of its steps to give away.
   */
  hint({ steps: graph }, turn, steps = Number.POSITIVE_INFINITY) {
    const { board } = this.desk;
    const gestures = gesturesOf(graph, turn).slice(0, steps + (graph.nodes[0]?.at ? 1 : 0));
    this.desk.clearDraft();
    board.sketch([{ gestures, look: "hint" }]);
    board.reveal(gestures[0]?.at);
    const words = gestures.map((gesture, index) => describeStep(gesture, gestures[index - 1]?.at, board.flipped));
    board.speak(`${t("game.hint")}: ${words.join("; ")}`);
  }

  /**
   * @template Value
   * @param {Promise<Value>} work
   * @returns {Promise<Value>}
   */
  #during(work) {
    const script = this.#script;
    return work.finally(() => script === this.#script || new Promise(() => {}));
  }
}

/**
 * Keeps the board in step with a session: replays new turns one by one, shows earlier positions on
 * request, and asks for a turn when one is due.
 */
import { calm } from "../../board/board.js";
import { describeLastTurn } from "../../board/describe.js";
import { gesturesOf } from "../../board/walk.js";
import { host } from "../../host/index.js";
import { toast } from "../../lib/controls.js";
import { pause } from "../../lib/dom.js";
import { explain } from "../../lib/messages.js";
import { headline } from "./words.js";

/** After a longer absence the board jumps to the present. */
const MOST_REPLAYED = 4;
/** The least time between two turns, so that the eye can part an instant answer from its question. */
const BREATH_MS = 400;
/** With no more than this on their running clock, a player is not made to watch a replay. */
const HURRY_MS = 120_000;

export class Stage {
  /** @type {number | null} How many turns are shown, while that is not all of them. */
  browsing = null;
  /** Whether the position's overlay is shown. */
  shaded = false;
  /** @type {import("../../board/desk.js").Note | null} Set while the board shows turns that have not been played. */
  imagined = null;
  /** @type {import("../../board/desk.js").Tutor | undefined} */
  tutor;
  #desk;
  #session;
  #settled;
  /** @type {string[] | null} The turns that the board shows. */
  #shown = null;
  /** @type {"nothing" | "asking" | "unsent" | "imagined"} What is drawn over them. */
  #over = "nothing";
  /** @type {import("../../host/types.js").Status | undefined} After those turns. */
  #statusShown;
  #running = false;
  #shownAt = 0;

  /**
   * @param {import("../../board/desk.js").Desk} desk
   * @param {import("./session.js").Session} session
   * @param {() => void} settled Called when the board has caught up.
   */
  constructor(desk, session, settled) {
    this.#desk = desk;
    this.#session = session;
    this.#settled = settled;
  }

  /** Whether the board is waiting for a turn from this device. */
  get asking() {
    return this.#over === "asking";
  }

  /** Whether the board shows the position that it should. */
  get current() {
    return this.#shown?.join(" ") === this.#wanted.join(" ");
  }

  /** How the game stands, or stood in the earlier position that is shown. */
  get status() {
    return (this.browsing !== null && this.#statusShown) || this.#session.game.status;
  }

  get #wanted() {
    return this.#session.game.turns.slice(0, this.browsing ?? undefined);
  }

  /** @param {number} plies */
  browse(plies) {
    this.browsing = Math.max(0, plies);
    this.update();
  }

  /** @param {boolean} shaded */
  shade(shaded) {
    this.shaded = shaded;
    this.#drawOverlay();
  }

  /**
   * Shows what would follow from some turns, in the place of the turn that is asked for.
   *
   * @param {string[]} turns The last is replayed.
   * @param {import("../../board/desk.js").Note} note
   */
  async imagine(turns, note) {
    const { game, turns: played } = this.#session.game;
    const shown = this.#shown;
    const position = await host.position(game, [...played, ...turns], { steps: false });
    if (!this.asking || shown !== this.#shown) return;
    this.#over = "imagined";
    this.imagined = note;
    this.#settled();
    await this.#desk.animate(position);
  }

  stopImagining() {
    this.imagined = null;
    return this.update();
  }

  async update() {
    if (this.browsing !== null && this.browsing >= this.#session.game.turns.length) this.browsing = null;
    if (this.#running) return;
    this.#running = true;
    while (!this.current) {
      await this.#advance().catch((error) => {
        if (this.browsing !== null) toast(explain(error));
        this.browsing = null;
        this.#shown = null;
      });
    }
    this.#running = false;
    this.#drawTurn();
    this.#settled();
  }

  async #advance() {
    const [{ game }, wanted, shown] = [this.#session, this.#wanted, this.#shown];
    const follows = shown?.every((turn, ply) => turn === wanted[ply]) && wanted.length - shown.length <= MOST_REPLAYED;
    // One's own turn is on the board already.
    const drawn = (shown?.length ?? 0) + (this.#over === "unsent" ? 1 : 0);
    const turns = follows && this.browsing === null ? wanted.slice(0, drawn + 1) : wanted;
    const position =
      turns.length === game.turns.length ? game : await host.position(game.game, turns, { steps: false });
    this.#over = "nothing";
    this.imagined = null;
    this.#desk.board.setOverlay([]);
    if (follows && turns.length === drawn + 1) await this.#replay(position);
    else this.#desk.show(position);
    this.#shown = turns;
    this.#statusShown = position.status;
    this.#shownAt = performance.now();
    this.#drawOverlay();
  }

  /** @param {Pick<import("../../host/server.js").Position, "scene">} position */
  async #replay(position) {
    const { game } = this.#session;
    const { clock, yours } = game;
    if (clock?.running && yours.includes(clock.running) && clock.remaining_ms[clock.running - 1] <= HURRY_MS) {
      this.#desk.show(position);
      return this.#desk.board.speak(describeLastTurn(position.scene, this.#desk.board.flipped));
    }
    const mover = position.scene.last_seat;
    if (this.browsing === null && mover && !yours.includes(mover)) {
      this.#desk.say({ title: headline({ ...game, status: { ...game.status, to_move: mover } }) });
      if (!calm.matches && !document.hidden) await pause(this.#shownAt + BREATH_MS - performance.now());
    }
    await this.#desk.animate(position);
  }

  #drawTurn() {
    const { game, unsent } = this.#session;
    const mover = this.browsing === null ? game.status.to_move : null;
    const due = mover === null || !game.yours.includes(mover) ? "nothing" : unsent ? "unsent" : "asking";
    if (due !== "asking") this.imagined = null;
    if (this.imagined || due === this.#over) return;
    if (this.#over !== "nothing") this.#desk.show(game);
    this.#over = due;
    if (due === "asking") this.#desk.ask(game, (turn) => this.#session.play(turn), this.tutor);
    else if (unsent && mover) this.#desk.board.draft(gesturesOf(game.steps, unsent.turn), mover);
  }

  async #drawOverlay() {
    const turns = this.#shown;
    if (!this.shaded || !turns) return this.#desk.board.setOverlay([]);
    const position = await host
      .position(this.#session.game.game, turns, { steps: false, overlay: true })
      .catch(() => null);
    if (this.shaded && turns === this.#shown) this.#desk.board.setOverlay(position?.overlay ?? []);
  }
}

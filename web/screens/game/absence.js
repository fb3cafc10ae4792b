/**
 * Noticing that the player who is waited for has gone, and claiming the game.
 *
 * @import { Game } from "../../host/server.js"
 */
import { host } from "../../host/index.js";
import { t } from "../../lib/messages.js";
import { withCountdown } from "./countdown.js";
import { spokenName } from "./words.js";

/** Nobody is missed sooner in their turn. */
const FIRST_ASK_MS = 10_000;
const ASK_EVERY_MS = 3000;

export class AbsenceWatch {
  /** @type {{ seat: number, until: number, due: boolean } | null} `until` is by `performance.now()`. */
  #gone = null;
  /** The position that is being asked about. */
  #position = 0;
  #timer = 0;
  #session;
  #changed;

  /**
   * @param {import("./session.js").Session} session
   * @param {AbortSignal} signal
   * @param {() => void} changed
   */
  constructor(session, signal, changed) {
    this.#session = session;
    this.#changed = changed;
    signal.addEventListener("abort", () => this.#watch(0));
  }

  /** @param {Game} game */
  look({ live, in_room: inRoom, yours, seats, status, position_version: position }) {
    const mover = status.to_move ?? 0;
    const waits = live && !inRoom && yours.length > 0 && !yours.includes(mover) && seats[mover - 1]?.kind === "human";
    if (this.#position !== (waits ? position : 0)) this.#watch(waits ? position : 0);
  }

  /** @param {number} position 0 for none. */
  #watch(position) {
    clearTimeout(this.#timer);
    [this.#position, this.#gone] = [position, null];
    if (position) this.#timer = setTimeout(() => this.#ask(position), FIRST_ASK_MS);
  }

  /** @param {number} position */
  async #ask(position) {
    const { gone } = await host.presence(this.#session.key).catch(() => ({ gone: null }));
    if (position !== this.#position) return;
    const [before, left] = [this.#gone, gone?.claim_in_ms];
    this.#gone = gone ? { seat: gone.seat, until: performance.now() + gone.claim_in_ms, due: left === 0 } : null;
    this.#timer = setTimeout(() => this.#ask(position), Math.min(ASK_EVERY_MS, left || Infinity));
    if (before?.due !== this.#gone?.due) this.#changed();
  }

  /** @returns {import("../../board/desk.js").Note | null} */
  get note() {
    if (!this.#gone) return null;
    const { seat, until, due } = this.#gone;
    const { game } = this.#session;
    const title = t("absence.gone", { name: spokenName(game, seat) });
    if (!due) return { title, text: withCountdown("absence.claim-in", until - performance.now()), tone: "warning" };
    // A game that they never played in is called off.
    const label = game.turns.length < game.seats.length ? t("game.call-off") : t("absence.claim");
    /** @type {import("../../lib/controls.js").Action} */
    const claim = { label, icon: "check", run: () => this.#session.act("claim") };
    return { title, text: t("absence.or-wait"), tone: "warning", asides: [claim] };
  }
}

/**
 * Keeps one game up to date, and sees a turn through to the host exactly once, whatever the network does.
 *
 * @typedef {import("../host/types.js").Game} Game
 * @typedef {{ ply: number, turn: string, version: number }} Unsent
 */
import { HostError } from "../host/error.js";
import { host } from "../host/index.js";
import { pause } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";

const RETRY_MS = 1500;
/** How often a turn is sent again while waiting to hear what changed the game's version. */
const STALE_TRIES = 4;

export class Session {
  /** When `game` arrived, by `performance.now()`. */
  receivedAt = performance.now();
  /** @type {HostError | null} Why the host cannot be reached or cannot store a turn. */
  trouble = null;
  /** @type {Unsent | null} A turn that the host has not confirmed. It outlives a reload. */
  unsent;
  #listener;
  #signal;
  #refreshing = false;
  /** Whether something has happened since the latest request for the game was sent. */
  #behind = false;

  /**
   * @param {Game} game
   * @param {import("../host/types.js").Key} key
   * @param {AbortSignal} signal
   * @param {{ changed: () => void, refused: (error: unknown) => void }} listener
   */
  constructor(game, key, signal, listener) {
    this.game = game;
    this.key = key;
    this.#signal = signal;
    this.#listener = listener;
    this.unsent = key.token ? recall(`unsent.${game.id}`, /** @type {Unsent | null} */ (null)) : null;
    let seen = Math.min(game.version, this.unsent?.version ?? game.version);
    host.watchGame(game.id, () => seen, {
      signal,
      connection: () => this.#refresh(),
      message: ({ version, type }) => {
        seen = version;
        // A turn carries the version it was made at, so that a late copy cannot undo a takeback.
        // Events that leave the board alone, such as a friend joining, must not cost the turn.
        if (this.unsent?.version === version - 1 && !["turn", "takeback", "end"].includes(type)) {
          this.#setUnsent({ ...this.unsent, version });
        }
        if (version > this.game.version) this.#refresh();
      },
    });
    if (this.unsent) this.#deliver();
  }

  /** @param {string} turn */
  play(turn) {
    this.#setUnsent({ ply: this.game.turns.length, turn, version: this.game.version });
    this.#listener.changed();
    this.#deliver();
  }

  /**
   * @param {"takeback" | "count" | "answer" | "resign"} action
   * @param {object} [body]
   */
  async act(action, body) {
    this.#accept(await host.act(this.key, action, body));
  }

  async #deliver() {
    const { ply, turn } = /** @type {Unsent} */ (this.unsent);
    for (let stale = 0; !this.#signal.aborted && this.unsent?.ply === ply; await pause(RETRY_MS)) {
      try {
        const game = await host.act(this.key, "turns", this.unsent);
        if (this.unsent?.ply === ply) this.#setUnsent(null);
        return this.#accept(game);
      } catch (error) {
        if (error instanceof HostError && error.passing) this.#report(error);
        else if (!(error instanceof HostError && error.code === "stale-version" && ++stale < STALE_TRIES)) {
          if (this.unsent?.ply === ply) this.#setUnsent(null);
          await this.#refresh();
          if (this.game.turns[ply] !== turn) this.#listener.refused(error);
          return this.#listener.changed();
        }
      }
    }
  }

  async #refresh() {
    this.#behind = true;
    if (this.#refreshing) return;
    this.#refreshing = true;
    while (this.#behind && !this.#signal.aborted) {
      this.#behind = false;
      try {
        this.#accept(await host.game(this.key));
      } catch (error) {
        if (!(error instanceof HostError)) throw error;
        this.#report(error);
        this.#behind ||= error.passing;
        await pause(RETRY_MS);
      }
    }
    this.#refreshing = false;
  }

  /** @param {Game} game */
  #accept(game) {
    if (game.version >= this.game.version) {
      this.game = game;
      this.receivedAt = performance.now();
    }
    if (this.unsent && this.game.turns[this.unsent.ply] === this.unsent.turn) this.#setUnsent(null);
    this.#report(null);
  }

  /** @param {HostError | null} trouble */
  #report(trouble) {
    this.trouble = trouble;
    if (!this.#signal.aborted) this.#listener.changed();
  }

  /** @param {Unsent | null} unsent */
  #setUnsent(unsent) {
    this.unsent = unsent;
    remember(`unsent.${this.game.id}`, unsent);
  }
}

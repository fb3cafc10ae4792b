/**
 * Keeps one game up to date, and acts in it.
 *
 * @import { Game } from "../../host/server.js"
 */
import { HostError } from "../../host/error.js";
import { host } from "../../host/index.js";
import { insist } from "../../host/insist.js";
import { dropTurn, outbox, sendTurn, unsentTurn } from "./outbox.js";

export class Session {
  /** @type {HostError | null} Why the host cannot be reached or cannot store a turn. */
  trouble = null;
  /** When `game` arrived, by `performance.now()`. */
  #receivedAt = performance.now();
  /** @type {number | null} Since when nothing has been heard that should have been. */
  #doubtedAt = null;
  #changed;
  #signal;
  #listening = new AbortController();
  #refreshing = false;
  /** Whether something has happened since the latest request for the game was sent. */
  #behind = false;

  /**
   * @param {Game} game
   * @param {import("../../host/server.js").Key} key
   * @param {AbortSignal} signal
   * @param {() => void} changed
   */
  constructor(game, key, signal, changed) {
    this.game = game;
    this.key = key;
    this.#signal = signal;
    signal.addEventListener("abort", () => this.#listening.abort());
    this.#changed = changed;
    let seen = game.version;
    host.watchGame(game.id, () => seen, {
      signal: this.#listening.signal,
      urgent: () => this.game.live && Boolean(this.game.clock?.running),
      // The host then knows that this player is here and how far away, and sends the game itself.
      greeting: () => this.game.live && this.game.yours.length > 0 && { token: key.token },
      connection: (connected) => {
        if (!connected) this.#doubtedAt ??= performance.now();
        this.#refresh();
      },
      message: ({ version, game }) => {
        if (game) return this.#accept(game);
        seen = version;
        if (version > this.game.version) this.#refresh();
      },
    });
    outbox.addEventListener(game.id, (event) => this.#hear(/** @type {CustomEvent} */ (event).detail), { signal });
  }

  /** A turn of this player's that the host has not confirmed. */
  get unsent() {
    const unsent = unsentTurn(this.game.id);
    return unsent?.token === this.key.token && unsent?.ply === this.game.turns.length ? unsent : null;
  }

  get deleted() {
    return this.trouble?.code === "not-found";
  }

  /** How long the running clock has run since `game` arrived. Clocks stand while the host is away. */
  get elapsed() {
    return (this.#doubtedAt ?? performance.now()) - this.#receivedAt;
  }

  /** @param {string} turn */
  play(turn) {
    const { id, turns, version } = this.game;
    sendTurn(id, { ply: turns.length, turn, version, token: this.key.token ?? "" });
    this.#changed();
  }

  /**
   * @param {Parameters<typeof host.act>[1]} action
   * @param {object} [body]
   */
  async act(action, body) {
    this.#accept(await host.act(this.key, action, body));
  }

  /** @param {import("./outbox.js").News} news */
  #hear({ unsent, trouble, game }) {
    if (trouble) this.#report(trouble);
    else if (game && unsent.token === this.key.token) this.#accept(game);
    else this.#refresh();
  }

  async #refresh() {
    this.#behind = true;
    if (this.#refreshing) return;
    this.#refreshing = true;
    const how = {
      wanted: () => !this.#signal.aborted,
      failed: (/** @type {HostError} */ error) => this.#report(error),
    };
    while (this.#behind && how.wanted()) {
      this.#behind = false;
      try {
        const game = await insist((options) => host.game(this.key, options), how);
        if (game) this.#accept(game);
      } catch (error) {
        if (!(error instanceof HostError)) throw error;
        this.#report(error);
      }
    }
    this.#refreshing = false;
  }

  /** @param {Game} game */
  #accept(game) {
    if (game.version >= this.game.version) {
      this.game = game;
      this.#receivedAt = performance.now();
    }
    const unsent = unsentTurn(game.id);
    if (unsent && this.game.turns[unsent.ply] === unsent.turn) dropTurn(game.id);
    this.#report(null);
  }

  /** @param {HostError | null} trouble */
  #report(trouble) {
    this.trouble = trouble;
    if (this.deleted) this.#listening.abort();
    this.#doubtedAt = trouble && (this.#doubtedAt ?? performance.now());
    if (!this.#signal.aborted) this.#changed();
  }
}

/** @import { GameRecord, ReviewedTurn } from "../../host/types.js" */
import { host } from "../../host/index.js";
import { guessedTurns } from "./guessed.js";

/** For each turn. */
const QUICK_MS = 150;
const DEEP_MS = 1000;

/** @type {{ game: string, reviewer: Reviewer } | null} The latest complete review, for a reader who comes back. */
let latest = null;

/** Has the host review a game, a few turns at a time. */
export class Reviewer {
  /** @type {ReviewedTurn[]} */
  turns = [];
  /** @type {number | null} */
  turningPoint = null;
  /** @type {import("../../host/types.js").Message | null} Why there is no turning point. */
  conclusion = null;
  complete = false;
  deep = false;
  /** @type {unknown} Why it stopped short. */
  failure = null;
  /** @type {import("../../host/types.js").Bookmark | null} */
  #resume = null;
  #signal;
  #advanced;
  #quickMs;

  /**
   * @param {GameRecord} record
   * @param {AbortSignal} signal
   * @param {() => void} advanced
   * @param {number} [quickMs] For each turn, unless the review is deep.
   */
  constructor(record, signal, advanced, quickMs = QUICK_MS) {
    this.#quickMs = quickMs;
    this.record = record;
    this.#signal = signal;
    this.#advanced = advanced;
    if (latest?.game === this.#identity) Object.assign(this, latest.reviewer, { record });
  }

  get #identity() {
    const { game, turns, winner, reason } = this.record;
    return `${game} ${turns} ${winner} ${reason} ${this.first} ${this.#quickMs}`;
  }

  /** The first ply that somebody is known to have played. */
  get first() {
    return Math.min(guessedTurns(this.record), this.record.turns.length);
  }

  /** @param {number} ply */
  at(ply) {
    return this.turns.find((turn) => turn.ply === ply);
  }

  /** Reviews what is left. */
  async run() {
    const { game, turns, winner, reason } = this.record;
    const time_ms = this.deep ? DEEP_MS : this.#quickMs;
    this.failure = null;
    while (!this.complete && !this.failure && !this.#signal.aborted) {
      try {
        const asked = { game, turns, winner, reason, time_ms, from: this.first, resume: this.#resume };
        const part = await host.review(asked);
        this.turns = [...this.turns, ...part.turns];
        this.turningPoint = part.turning_point;
        this.conclusion = part.conclusion;
        this.#resume = part.resume;
        this.complete = part.resume === null;
      } catch (error) {
        this.failure = error;
      }
      if (this.complete) latest = { game: this.#identity, reviewer: this };
      if (!this.#signal.aborted) this.#advanced();
    }
  }

  /** Starts again, with more time for each turn. */
  deepen() {
    latest = null;
    Object.assign(this, { turns: [], turningPoint: null, conclusion: null, complete: false, deep: true });
    this.#advanced();
    this.run();
  }

  /**
   * Judges another turn in the place of one that was played.
   *
   * @param {number} ply
   * @param {string} turn
   */
  async judge(ply, turn) {
    const { game, turns } = this.record;
    const part = await host.review({
      game,
      turns: [...turns.slice(0, ply), turn],
      time_ms: DEEP_MS / (this.deep ? 1 : 2),
      from: ply,
    });
    return part.turns[0];
  }
}

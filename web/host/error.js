/** @typedef {import("../lib/messages.js").Message} Message */

/** A request that the host refused, or that never reached it. Its `message` is for the console, never the screen. */
export class HostError extends Error {
  /**
   * @param {string} code The API's error code, or one of the app's own. Each has the message `error.CODE`.
   * @param {number} [status] The HTTP status; 0 where there was no answer.
   * @param {Message} [detail] Fills that message's `{detail}`.
   */
  constructor(code, status = 0, detail = undefined) {
    super(code);
    this.code = code;
    this.status = status;
    this.detail = detail;
  }

  /**
   * @param {{ code: string, message: string, detail?: Message }} refusal As the API gives it.
   * @param {number} status
   */
  static of({ code, message, detail }, status) {
    return Object.assign(new HostError(code, status, detail), { message });
  }

  /** @returns {Message} What `explain` tells a person. */
  get wording() {
    return { key: `error.${this.code}`, args: { detail: this.detail ?? "…" } };
  }

  /** Whether the same request may well succeed later. */
  get passing() {
    return this.status === 0 || this.status === 408 || this.status === 429 || this.status >= 500;
  }
}

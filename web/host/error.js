/** A request that the host refused, or that never reached it. */
export class HostError extends Error {
  /**
   * @param {string} code The API's error code, or `offline`.
   * @param {string} message In English.
   * @param {number} [status] The HTTP status; 0 where there was no answer.
   */
  constructor(code, message, status = 0) {
    super(message);
    this.code = code;
    this.status = status;
  }

  /** Whether the same request may well succeed later. */
  get passing() {
    return this.status === 0 || this.status === 408 || this.status === 429 || this.status >= 500;
  }
}

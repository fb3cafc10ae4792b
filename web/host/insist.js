import { HostError } from "./error.js";

const AGAIN_MS = 1000;
/** After an answer that says that the server is busy. */
const REST_MS = 2000;
const SHORT_PATIENCE_MS = 3000;

/**
 * Repeats a request that is safe to repeat, until it is answered or refused. A request that the network has
 * swallowed looks just like a slow one, so one copy is given all the time that it needs while brief ones follow it.
 *
 * @template Answer
 * @param {(options: { patience?: number }) => Promise<Answer>} request
 * @param {object} how
 * @param {() => boolean} how.wanted
 * @param {(error: HostError) => void} how.failed Told of each failure that may pass.
 * @returns {Promise<Answer | null>} Null once it is no longer wanted.
 */
export function insist(request, { wanted, failed }) {
  return new Promise((resolve, reject) => {
    let [settled, waiting, restUntil] = [false, false, 0];
    /** @param {() => void} outcome */
    const settle = (outcome) => {
      settled = true;
      clearInterval(timer);
      outcome();
    };
    const send = async () => {
      if (!wanted()) return settle(() => resolve(null));
      if (performance.now() < restUntil) return;
      const patient = !waiting;
      waiting = true;
      try {
        const answer = await request(patient ? {} : { patience: SHORT_PATIENCE_MS });
        settle(() => resolve(answer));
      } catch (error) {
        if (!(error instanceof HostError && error.passing)) return settle(() => reject(error));
        if (error.code !== "offline") restUntil = performance.now() + REST_MS;
        if (!settled && wanted()) failed(error);
      } finally {
        if (patient) waiting = false;
      }
    };
    const timer = setInterval(send, AGAIN_MS);
    send();
  });
}

/**
 * The page's side of a worker, which starts when it is first needed.
 *
 * @import { Listener, Reply } from "./module.js"
 */
import { HostError } from "../error.js";

export class EngineWorker {
  /** @type {Worker | null} */
  #worker = null;

  /**
   * @param {string} path
   * @param {unknown} [body]
   * @param {Listener} [told]
   * @returns {Promise<Reply>} It never comes if the worker is closed first.
   */
  call(path, body = {}, told = undefined) {
    this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    const asked = this.#worker;
    const { port1: ours, port2: theirs } = new MessageChannel();
    return new Promise((resolve, reject) => {
      const failedToStart = () => {
        if (this.#worker === asked) this.#worker = null;
        reject(new HostError("not-downloaded"));
      };
      asked.addEventListener("error", failedToStart);
      ours.onmessage = ({ data: { news, reply, failure } }) => {
        if (news) return this.#worker === asked && told?.(news);
        asked.removeEventListener("error", failedToStart);
        ours.close();
        if (reply) resolve(reply);
        else reject(HostError.of(failure, failure.status));
      };
      asked.postMessage({ path, body: JSON.stringify(body) }, [theirs]);
    });
  }

  /** Ends its work, and gives its memory back. The next call starts it afresh. */
  close() {
    this.#worker?.terminate();
    this.#worker = null;
  }
}

const shared = new EngineWorker();

/**
 * Calls the worker that answers for the offline host.
 *
 * @param {string} path
 * @param {unknown} [body]
 */
export function inWorker(path, body) {
  return shared.call(path, body);
}

/** The page's side of the worker, which starts when it is first needed. */
import { HostError } from "../error.js";

/** @type {Worker | null} */
let worker = null;

/**
 * @param {string} path
 * @param {unknown} [body]
 * @returns {Promise<import("./module.js").Reply>}
 */
export function inWorker(path, body = {}) {
  worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const asked = worker;
  const { port1: ours, port2: theirs } = new MessageChannel();
  return new Promise((resolve, reject) => {
    const failedToStart = () => {
      if (worker === asked) worker = null;
      reject(new HostError("not-downloaded"));
    };
    asked.addEventListener("error", failedToStart);
    ours.onmessage = ({ data: { reply, failure } }) => {
      asked.removeEventListener("error", failedToStart);
      ours.close();
      if (reply) resolve(reply);
      else reject(HostError.of(failure, failure.status));
    };
    asked.postMessage({ path, body: JSON.stringify(body) }, [theirs]);
  });
}

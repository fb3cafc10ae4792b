/**
 * Long work for an engine, which holds no game up: in a worker of its own where the WebAssembly engine is at hand,
 * and otherwise on the server, a slice at a time.
 *
 * @import { MistakesPart, MistakesRequest, Pondered, PonderRequest } from "./types.js"
 *
 * @typedef {object} Follower
 * @property {(news: Pondered) => void} advanced
 * @property {(error: HostError) => void} delayed The server is busy or out of reach, and will be asked again.
 */
import { pause } from "../lib/dom.js";
import { HostError } from "./error.js";
import { host } from "./index.js";
import { EngineWorker } from "./offline/engine.js";
import { read } from "./offline/module.js";

const REST_MS = 2000;
/** The server does background work only when no game needs it. */
const BACKGROUND_PATIENCE_MS = 300_000;

/** @type {boolean | undefined} Whether this browser has the engine. Unknown until the server has been asked. */
let isAtHand = host.online ? undefined : true;

export class Thinker {
  #worker = new EngineWorker();
  /** @type {Set<() => void>} For each call under way, the way to call it off. */
  #calls = new Set();

  /**
   * Searches until that is done, or until {@link stop}, which gives null.
   *
   * @param {PonderRequest} body
   * @param {Follower} follower
   * @returns {Promise<Pondered | null>}
   */
  ponder(body, { advanced, delayed }) {
    return this.#work("local/ponder", body, advanced, async (isWanted) => {
      while (isWanted()) {
        try {
          const news = await host.request("POST", "api/ponder", { body });
          if (news.done) return news;
          if (isWanted()) advanced(news);
        } catch (error) {
          if (!(error instanceof HostError && error.passing)) throw error;
          if (isWanted()) delayed(error);
          await pause(REST_MS);
        }
      }
    });
  }

  /**
   * @param {MistakesRequest} body
   * @returns {Promise<MistakesPart | null>} Null after {@link stop}.
   */
  mistakes(body) {
    const onServer = () => host.request("POST", "api/mistakes", { body, patience: BACKGROUND_PATIENCE_MS });
    return this.#work("api/mistakes", body, undefined, onServer);
  }

  get isBusy() {
    return this.#calls.size > 0;
  }

  /** Calls off what is under way, and forgets all that was found out. */
  stop() {
    this.#worker.close();
    for (const callOff of this.#calls) callOff();
    this.#calls.clear();
  }

  /**
   * @param {string} path In the worker.
   * @param {unknown} body
   * @param {Follower["advanced"] | undefined} told
   * @param {(isWanted: () => boolean) => Promise<any>} onServer
   */
  #work(path, body, told, onServer) {
    return new Promise((resolve, reject) => {
      const callOff = () => resolve(null);
      const isWanted = () => this.#calls.has(callOff);
      const work = async () => {
        isAtHand ??= (await host.request("GET", "api/server")).browser_engine;
        try {
          if (isAtHand && isWanted()) return read(await this.#worker.call(path, body, told));
        } catch (error) {
          // The engine did not arrive, or this browser is too old or too small for it.
          if (!host.online || !(error instanceof HostError && error.passing)) throw error;
          isAtHand = false;
          this.#worker.close();
        }
        return isWanted() ? onServer(isWanted) : null;
      };
      this.#calls.add(callOff);
      work()
        .finally(() => this.#calls.delete(callOff))
        .then(resolve, reject);
    });
  }
}

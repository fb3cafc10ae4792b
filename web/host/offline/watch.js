/** What a server does for a game unasked: it tells of events, plays the computers' seats and calls time. */
import { inWorker } from "./engine.js";
import { act, changes, playTime, saved } from "./games.js";
import { read } from "./module.js";

const TICK_MS = 250;

/**
 * Keeps a game going for as long as its page is open.
 *
 * @param {string} id
 * @param {() => number} since The last version seen.
 * @param {import("../socket.js").Watcher} watcher
 */
export function watchGame(id, since, { message, connection, signal }) {
  /** @type {number | null} */
  let flagAt = null;
  let timed = false;
  let busy = false;

  /** @param {string} action @param {unknown} [body] */
  const look = async (action, body) => {
    const answer = await act(id, action, body);
    flagAt = answer.flag_at;
    timed = Boolean(answer.game.clock?.running);
    return answer;
  };

  const playComputers = async () => {
    let work = (await look("show")).computer;
    if (busy) return;
    busy = true;
    try {
      while (work) {
        const { pause_ms } = work;
        if (pause_ms > 0) await new Promise((resolve) => setTimeout(resolve, pause_ms));
        if (signal.aborted) return;
        const { found, error } = await inWorker("local/work", work)
          .then((reply) => ({ found: read(reply), error: null }))
          .catch((error) => ({ found: null, error }));
        const { game, decision, computer } = await look("done", { work, found });
        if (error && game.stalled) dispatchEvent(new CustomEvent("quadrille-engine-failed", { detail: error }));
        work = decision.work ?? computer;
      }
    } finally {
      busy = false;
    }
  };

  const changed = () => {
    const version = saved(id).events.length;
    if (version > since()) message({ version });
    playComputers().catch(() => connection?.(false));
  };

  const tick = () => {
    if (!timed || document.hidden) return;
    if (playTime(id, true) >= (flagAt ?? Infinity)) changed();
  };

  if (signal.aborted) return;
  const ticking = setInterval(tick, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(ticking));
  changes.addEventListener(id, () => queueMicrotask(changed), { signal });
  addEventListener("storage", ({ key }) => key?.endsWith(`.game.${id}`) && changed(), { signal });
  // The page's own count of the clocks has run on meanwhile.
  document.addEventListener("visibilitychange", () => connection?.(true), { signal });
  queueMicrotask(changed);
}

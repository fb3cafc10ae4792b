/** What a server does for a game unasked: it tells of events, plays the computers' seats and calls time. */
import { HostError } from "../error.js";
import { inWorker } from "./engine.js";
import { act, changes, playTime, saved } from "./games.js";
import { read } from "./module.js";

const TICK_MS = 250;
/** Between computers, so that a watcher can follow. */
const PACE_MS = 300;
const RETRY_MS = 5000;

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
    for (let { game, thinking } = await look("show"); thinking && !busy; { game, thinking } = await look("show")) {
      if (signal.aborted) return;
      busy = true;
      try {
        const { turn } = read(await inWorker("api/advice", { game: game.game, turns: game.turns, ...thinking }));
        const played = await look("computer", { ply: game.turns.length, turn, version: game.version });
        if (played.thinking) await wait(PACE_MS);
      } catch (error) {
        // A takeback, a resignation or another tab may have come first.
        if (!(error instanceof HostError && error.status === 409)) {
          dispatchEvent(new CustomEvent("quadrille-engine-failed", { detail: error }));
          await wait(RETRY_MS);
        }
      } finally {
        busy = false;
      }
    }
  };

  const changed = () => {
    const known = since();
    for (const [index, { type }] of saved(id).events.slice(known).entries()) {
      message({ version: known + index + 1, type });
    }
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

/** @param {number} milliseconds */
function wait(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

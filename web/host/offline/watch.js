/** What a server does for a game unasked: it tells of events, plays the computers' seats and calls time. */
import { HostError } from "../error.js";
import { inWorker } from "./engine.js";
import { act, changes, playTime, saved } from "./games.js";
import { read } from "./module.js";

const TICK_MS = 250;
/** Between computers, so that a watcher can follow. */
const PACE_MS = 300;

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
      const play = async () => {
        const { turn } = read(await inWorker("api/advice", { game: game.game, turns: game.turns, ...thinking }));
        const played = await look("computer", { ply: game.turns.length, turn, version: game.version });
        if (played.thinking) await wait(PACE_MS);
      };
      /** @param {unknown} error */
      const giveUp = async (error) => {
        await look("stall", { version: game.version });
        dispatchEvent(new CustomEvent("quadrille-engine-failed", { detail: error }));
      };
      try {
        await play()
          .catch(unlessOvertaken(play))
          .catch(unlessOvertaken(giveUp))
          .catch(unlessOvertaken((error) => Promise.reject(error)));
      } finally {
        busy = false;
      }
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

/** @param {number} milliseconds */
function wait(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * A conflict is no failure: a takeback, a resignation or another tab has come first.
 *
 * @param {(error: unknown) => Promise<void>} handle
 */
function unlessOvertaken(handle) {
  return (/** @type {unknown} */ error) =>
    error instanceof HostError && error.status === 409 ? undefined : handle(error);
}

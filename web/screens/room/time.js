/** The time of an arena's round. */
import { select } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { timeLeft } from "../setup/time-control.js";

const MINUTE_MS = 60_000;
const MINUTES = [5, 10, 15, 20, 25, 30, 35, 40, 45, 60, 90, 120];
export const USUAL_DURATION_MS = 30 * MINUTE_MS;

/**
 * @param {number} chosen In milliseconds, as its values are.
 * @param {(value: string) => unknown} [change]
 */
export function durationList(chosen, change) {
  const durations = [...new Set([...MINUTES.map((minutes) => minutes * MINUTE_MS), chosen])].sort((a, b) => a - b);
  const options = durations.map((ms) => [`${ms}`, t("room.minutes", { minutes: Math.ceil(ms / MINUTE_MS) })]);
  return select(options, `${chosen}`, change, { "data-key": "duration" });
}

/**
 * The time that a round has left, hidden while it has none.
 *
 * @param {AbortSignal} signal Stops it.
 */
export function countdown(signal) {
  const element = h("strong", { class: "countdown", role: "timer", "aria-label": t("room.time-left"), hidden: true });
  let end = 0;
  const tick = () => {
    if (!element.hidden) element.textContent = timeLeft(end - Date.now());
  };
  const ticking = setInterval(tick, 250);
  signal.addEventListener("abort", () => clearInterval(ticking));
  return {
    element,
    /** @param {import("../../host/types.js").Room} room As it has just arrived. */
    set({ remaining_ms: remaining }) {
      element.hidden = remaining === null;
      end = Date.now() + (remaining ?? 0);
      tick();
    },
  };
}

/** Times that run down within a note. They change in place, so that a screen reader does not read the note again. */
import { h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { timeLeft } from "../setup/time-control.js";

/**
 * A message with its `{time}` counting down.
 *
 * @param {string} key
 * @param {number} milliseconds
 * @param {import("../../lib/messages.js").Values} [values]
 */
export function withCountdown(key, milliseconds, values) {
  const timer = h("span", { role: "timer", "data-until": performance.now() + milliseconds }, timeLeft(milliseconds));
  const [before, after] = t(key, values).split("{time}");
  return [before, timer, after];
}

/** @param {Element} within */
export function tickCountdowns(within) {
  for (const timer of within.querySelectorAll("[data-until]")) {
    const text = timeLeft(Number(timer.getAttribute("data-until")) - performance.now());
    if (timer.textContent !== text) timer.textContent = text;
  }
}

/**
 * Time controls and times in words. Needs no page.
 *
 * @import { TimeControl } from "../../host/types.js"
 */
import { language, t } from "../../lib/messages.js";

export const UNITS = { day: 86_400_000, hour: 3_600_000, minute: 60_000, second: 1000 };
/** From here on, seconds are not shown. */
const LONG_MS = 100 * UNITS.minute;

/** @type {(count: number, unit: keyof typeof UNITS, unitDisplay?: "long" | "narrow") => string} */
export const amount = (count, unit, unitDisplay = "long") =>
  count.toLocaleString(language, { style: "unit", unit, unitDisplay });

/**
 * The largest unit of which a time is a whole number.
 *
 * @param {number} milliseconds
 */
export function unitOf(milliseconds) {
  const units = /** @type {(keyof typeof UNITS)[]} */ (Object.keys(UNITS));
  return units.find((unit) => milliseconds % UNITS[unit] === 0) ?? "second";
}

/**
 * Such as "3+2" or "3 days a turn".
 *
 * @param {TimeControl | null} [clock]
 */
export function clockName(clock) {
  if (!clock) return t("setup.untimed");
  if ("per_turn_ms" in clock) {
    const unit = unitOf(clock.per_turn_ms);
    return t("clock.per-turn", { time: amount(clock.per_turn_ms / UNITS[unit], unit) });
  }
  const parts = [clock.initial_ms / UNITS.minute, (clock.increment_ms ?? 0) / UNITS.second];
  return parts.map((part) => part.toLocaleString(language, { maximumFractionDigits: 2 })).join("+");
}

/**
 * As the host has it, for a game that is still to be asked for. One that exists says whether it is `live`.
 *
 * @param {TimeControl | null} [clock]
 */
export function isOverDays(clock) {
  if (!clock) return false;
  if ("per_turn_ms" in clock) return clock.per_turn_ms >= UNITS.hour;
  return clock.initial_ms >= 6 * UNITS.hour || (clock.increment_ms ?? 0) >= UNITS.hour;
}

/**
 * Such as "4:59" or "2d 3h", which no line break parts.
 *
 * @param {number} milliseconds
 */
export function timeLeft(milliseconds) {
  const seconds = Math.ceil(Math.max(0, milliseconds) / UNITS.second);
  if (milliseconds < LONG_MS) return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  /** @type {(keyof typeof UNITS)[]} */
  const [large, small] = milliseconds < UNITS.day ? ["hour", "minute"] : ["day", "hour"];
  const rest = Math.floor((milliseconds % UNITS[large]) / UNITS[small]);
  const whole = amount(Math.floor(milliseconds / UNITS[large]), large, "narrow");
  return (rest > 0 ? `${whole} ${amount(rest, small, "narrow")}` : whole).replaceAll(" ", "\u00a0");
}

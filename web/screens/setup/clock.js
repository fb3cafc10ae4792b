/**
 * The one way to choose a clock: from a list, or by hand.
 *
 * @import { TimeControl } from "../../host/types.js"
 */
import { field, select } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { clockName, UNITS, unitOf } from "./time-control.js";

const LIVE = ["1+0", "2+0", "1+1", "3+2", "5+3", "10+5", "15+10", "30+20"];
const OVER_DAYS = [1, 3, 7, 14].map((days) => codeOf({ per_turn_ms: days * UNITS.day }));
const LONGEST_TURN_MS = 14 * UNITS.day;

/**
 * A clock as text, to be remembered: minutes and seconds as in `5+3`, or seconds a turn as in `/60`.
 *
 * @param {TimeControl | null} [clock]
 */
export function codeOf(clock) {
  if (!clock) return "";
  if ("per_turn_ms" in clock) return `/${clock.per_turn_ms / UNITS.second}`;
  return `${clock.initial_ms / UNITS.minute}+${(clock.increment_ms ?? 0) / UNITS.second}`;
}

/**
 * @param {string} code
 * @returns {TimeControl | undefined}
 */
export function clockOf(code) {
  const [, minutes, seconds] = code.match(/^(?:([\d.]+)\+|\/)([\d.]+)$/) ?? [];
  if (!seconds) return undefined;
  const milliseconds = Math.round(Number(seconds) * UNITS.second);
  if (!minutes) return { per_turn_ms: milliseconds };
  return { initial_ms: Math.round(Number(minutes) * UNITS.minute), increment_ms: milliseconds };
}

/** @type {(value: number, min: number, max: number) => HTMLInputElement} */
const numberInput = (value, min, max) =>
  h("input", { type: "number", inputmode: "decimal", step: "any", value, min, max });

/**
 * A number that is out of range is put right where it stands, so that a field that is hidden never stops a form.
 *
 * @param {HTMLInputElement} input
 */
function putRight(input) {
  const typed = Number(input.value || input.defaultValue);
  input.value = `${Math.min(Number(input.max), Math.max(Number(input.min), Math.round(typed * 1000) / 1000))}`;
}

/**
 * @param {object} [options]
 * @param {TimeControl | null} [options.chosen]
 * @param {(clock: TimeControl | undefined) => void} [options.changed]
 * @param {boolean} [options.days] Whether the list has clocks of days.
 */
export function clockField({ chosen, changed, days = true } = {}) {
  const total = chosen && "initial_ms" in chosen ? chosen : { initial_ms: 5 * UNITS.minute };
  const minutes = numberInput(total.initial_ms / UNITS.minute, 0.25, 1440);
  const increment = numberInput((total.increment_ms ?? 0) / UNITS.second, 0, 600);
  const perTurn = chosen && "per_turn_ms" in chosen ? chosen.per_turn_ms : 30 * UNITS.second;
  const count = numberInput(perTurn / UNITS[unitOf(perTurn)], 1, 1);
  const units = Object.entries(UNITS).map(([name, length]) => [`${length}`, t(`clock.unit-${name}`)]);
  const unit = select(units.reverse(), `${UNITS[unitOf(perTurn)]}`);
  const byHand = {
    total: h("div", { class: "pair" }, field(t("clock.minutes"), minutes), field(t("clock.increment"), increment)),
    turn: h("div", { class: "pair" }, field(t("clock.each-turn"), count), field(t("clock.unit"), unit)),
  };

  const listed = [
    ["", t("setup.untimed")],
    ...LIVE.map((code) => [code, t("setup.timed", { minutes: code.split("+")[0], seconds: code.split("+")[1] })]),
    ...(days ? OVER_DAYS : []).map((code) => [code, clockName(clockOf(code))]),
  ];
  const [known] = listed.find(([code]) => code === codeOf(chosen)) ?? [total === chosen ? "total" : "turn"];
  const list = select([...listed, ["total", t("clock.other-total")], ["turn", t("clock.other-turn")]], known);

  const update = () => {
    count.max = `${LONGEST_TURN_MS / Number(unit.value)}`;
    [minutes, increment, count].forEach(putRight);
    for (const [name, fields] of Object.entries(byHand)) fields.hidden = list.value !== name;
  };
  const value = () => {
    update();
    if (list.value === "turn") return { per_turn_ms: Math.round(Number(count.value) * Number(unit.value)) };
    return clockOf(list.value === "total" ? `${minutes.value}+${increment.value}` : list.value);
  };
  const onchange = () => {
    const clock = value();
    changed?.(clock);
  };
  update();
  const element = h(
    "div",
    { class: "clock-choice", onchange },
    field(t("setup.clock"), list),
    byHand.total,
    byHand.turn,
  );
  return { element, value };
}

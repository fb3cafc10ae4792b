/** The part of the set-up page that says who plays, on what clock and for how many games. */
import { inkName } from "../board/describe.js";
import { seatMark } from "../board/shapes.js";
import { host } from "../host/index.js";
import { button, field, select } from "../lib/controls.js";
import { fill, h, refresh } from "../lib/dom.js";
import { hasMessage, t } from "../lib/messages.js";
import { changeSettings, settings } from "../lib/settings.js";
import { clockField } from "./clock.js";

const LEVELS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

/** @param {boolean} [required] */
export function nameInput(required = false) {
  return h("input", { type: "text", maxlength: 40, required, autocomplete: "nickname", value: settings().name });
}

export function playersForm() {
  const computer = `engine:${settings().level}`;
  const chosen = ["me", computer, computer, computer];
  let count = 0;
  const seats = h("div", { class: "seat-choices" });
  const name = nameInput();
  const nameField = h("div", { class: "own-name" }, field(t("setup.name"), name));
  const clock = clockField();
  const series = h("select");

  const shortcuts = h("div", { class: "shortcuts", role: "group", "aria-label": t("setup.against") });

  const online = () => chosen.slice(0, count).includes("open");
  // A game that travels in links can have no clock.
  const timed = () => host.online || !online();

  /** The three usual line-ups, each one tap away. */
  const drawShortcuts = () => {
    const others = chosen.slice(1, count).map((seat) => seat.split(":")[0]);
    /** @type {(label: string, seat: string) => HTMLElement} */
    const shortcut = (label, seat) =>
      button({
        label,
        pressed: chosen[0] === "me" && others.every((other) => other === seat.split(":")[0]),
        run: () => {
          chosen.fill(seat).fill("me", 0, 1);
          drawSeats();
        },
      });
    nameField.hidden = !online();
    clock.element.hidden = !timed();
    refresh(
      shortcuts,
      shortcut(t("setup.against-computer"), computer),
      shortcut(t("setup.against-here"), "me"),
      shortcut(t("setup.against-friend"), "open"),
    );
  };

  const drawSeats = () => {
    fill(
      seats,
      chosen.slice(0, count).map((_, index) => seatChoice(index)),
    );
    drawShortcuts();
  };

  /** @param {number} index */
  const seatChoice = (index) => {
    /** @type {[string, string][]} */
    const levels = levelChoices().map(([level, name]) => [`engine:${level}`, name]);
    const list = select([["me", t("setup.me")], ["open", t("setup.friend")], ...levels], chosen[index], (value) => {
      chosen[index] = value;
      drawShortcuts();
    });
    return h(
      "label",
      { class: `field seat-${index + 1}` },
      h("span", {}, seatMark(index + 1), inkName(index + 1)),
      list,
    );
  };

  return {
    element: h(
      "div",
      { class: "fields" },
      shortcuts,
      seats,
      nameField,
      clock.element,
      field(t("setup.series"), series),
    ),

    /** @param {number} seatCount */
    setSeats(seatCount) {
      if (seatCount === count) return;
      count = seatCount;
      drawSeats();
      const lengths = [1, 2, 3, 5].map((rounds) => rounds * count);
      fill(
        series,
        h("option", { value: "" }, t("setup.single")),
        lengths.map((games) => h("option", { value: games }, t("setup.games", { count: games }))),
      );
    },

    /** What to ask the host for. The level and the name are remembered for next time. */
    take() {
      const taken = chosen.slice(0, count);
      const level = taken.find((seat) => seat.startsWith("engine:"))?.split(":")[1];
      changeSettings({ name: name.value.trim(), ...(level && { level: Number(level) }) });
      const named = online() && taken.filter((seat) => seat === "me").length === 1;
      const games = Number(series.value) || undefined;
      return {
        seats: taken,
        name: (named && name.value.trim()) || undefined,
        clock: timed() ? clock.value() : undefined,
        games,
      };
    },
  };
}

/** @returns {[level: string, name: string][]} */
export function levelChoices() {
  return LEVELS.map((level) => {
    const remark = hasMessage(`level.${level}`) ? ` · ${t(`level.${level}`)}` : "";
    return [`${level}`, t("seat.computer", { level }) + remark];
  });
}

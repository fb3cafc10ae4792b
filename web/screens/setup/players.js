/** The part of the set-up page that says who plays, on what clock and for how many games. */
import { inkName } from "../../board/describe.js";
import { seatMark } from "../../board/shapes.js";
import { host } from "../../host/index.js";
import { button, field, select } from "../../lib/controls.js";
import { fill, h, refresh } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { changeSettings, settings } from "../../lib/settings.js";
import { recall, remember } from "../../lib/storage.js";
import { face } from "../ladder/faces.js";
import { character, levelChoices } from "../ladder/levels.js";
import { dueRung } from "../ladder/progress.js";
import { clockField, clockOf, codeOf } from "./clock.js";
import { termsForm } from "./terms.js";

/** How a seat is remembered that has the level that was due, so that it climbs with the ladder. */
const DUE = "engine:due";

/** @param {boolean} [required] */
export function nameInput(required = false) {
  return h("input", { type: "text", maxlength: 40, required, autocomplete: "nickname", value: settings().name });
}

/**
 * Each choice is remembered as it is made.
 *
 * @param {import("../../host/types.js").Kind} kind
 */
export function playersForm(kind) {
  const computer = `engine:${dueRung(kind).level}`;
  const levels = levelChoices().map(([level, name]) => [`engine:${level}`, name]);
  const occupants = [["me", t("setup.me")], ["open", t("setup.friend")], ...levels];
  const earlier = recall("setup/seats", /** @type {string[]} */ ([])).map((seat) => (seat === DUE ? computer : seat));
  const chosen = ["me", computer, computer, computer].map((usual, index) =>
    occupants.some(([seat]) => seat === earlier[index]) ? earlier[index] : usual,
  );
  let [spec, count] = ["", 0];
  const seatChoices = h("div", { class: "seat-choices" });
  const name = nameInput();
  name.addEventListener("input", () => changeSettings({ name: name.value.trim() }));
  const seatNames = chosen.map((_, index) => {
    const input = nameInput();
    input.value = recall(`setup/name.${index + 1}`, "");
    input.addEventListener("input", () => remember(`setup/name.${index + 1}`, input.value));
    return input;
  });
  const nameFields = seatNames.map((input, index) => field(t("setup.name-of", { ink: inkName(index + 1) }), input));
  const namesHere = h("div", { class: "fields seat-names" }, nameFields);
  const nameField = h("div", { class: "own-name" }, field(t("setup.name"), name));
  const clock = clockField({
    chosen: clockOf(recall("setup/clock", "")),
    changed: (chosen) => remember("setup/clock", codeOf(chosen)),
    // A device's own clocks run only while their game is open.
    days: host.online,
  });
  const terms = termsForm(kind);
  // In a round every seat starts once, so a series keeps its length in rounds when the players change.
  const series = select([], "", (games) => remember("setup/rounds", Number(games) / count));

  const shortcuts = h("div", { class: "shortcuts", role: "group", "aria-label": t("setup.against") });

  const opponents = h("div", { class: "opponents" });

  const keepSeats = () =>
    remember(
      "setup/seats",
      chosen.map((seat) => (seat === computer ? DUE : seat)),
    );
  const taken = () => chosen.slice(0, count);
  const online = () => taken().includes("open");
  const sharing = () => taken().filter((seat) => seat === "me").length > 1;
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
          keepSeats();
          drawSeats();
        },
      });
    nameField.hidden = !online() || sharing();
    namesHere.hidden = !sharing();
    for (const [index, element] of nameFields.entries()) element.hidden = taken()[index] !== "me";
    clock.element.hidden = !timed();
    terms.fit(spec, taken());
    const levels = new Set(taken().flatMap((seat) => Number(seat.split(":")[1]) || []));
    refresh(
      opponents,
      [...levels].map((level) => h("p", {}, face(level), character(kind, level))),
    );
    refresh(
      shortcuts,
      shortcut(t("setup.against-computer"), computer),
      shortcut(t("setup.against-here"), "me"),
      shortcut(t("setup.against-friend"), "open"),
    );
  };

  const drawSeats = () => {
    fill(seatChoices, taken().map(seatChoice));
    drawShortcuts();
  };

  /** @type {(seat: string, index: number) => HTMLElement} */
  const seatChoice = (seat, index) => {
    const list = select(occupants, seat, (value) => {
      chosen[index] = value;
      keepSeats();
      drawShortcuts();
    });
    const ink = h("span", {}, seatMark(index + 1), inkName(index + 1));
    return h("label", { class: `field seat-${index + 1}` }, ink, list);
  };

  return {
    element: h(
      "div",
      { class: "fields who-plays" },
      shortcuts,
      seatChoices,
      opponents,
      nameField,
      namesHere,
      clock.element,
      field(t("setup.series"), series),
      terms.elements,
    ),

    /** @type {(game: string, seatCount: number) => void} */
    setGame(game, seatCount) {
      spec = game;
      if (seatCount === count) return terms.fit(spec, taken());
      count = seatCount;
      drawSeats();
      const usual = recall("setup/rounds", 0) * count;
      const lengths = [1, 2, 3, 5].map((rounds) => rounds * count);
      const items = lengths.map((games) =>
        h("option", { value: games, selected: games === usual }, t("setup.games", { count: games })),
      );
      fill(series, h("option", { value: "" }, t("setup.single")), items);
    },

    /** What to ask the host for. */
    take() {
      const seats = taken();
      const named = online() && !sharing() && seats.includes("me");
      const names = seats.map((seat, index) => (sharing() && seat === "me" && seatNames[index].value.trim()) || null);
      return {
        seats,
        name: (named && name.value.trim()) || undefined,
        names: names.some(Boolean) ? names : undefined,
        clock: timed() ? clock.value() : undefined,
        games: Number(series.value) || undefined,
        ...terms.take(),
      };
    },
  };
}

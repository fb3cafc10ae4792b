/**
 * The games that the host plays, each with its guide: the `guide.json` in its folder.
 * Every `Words` is a key in that folder's `text/LANGUAGE.json`.
 *
 * @typedef {string} Words
 *
 * @typedef {object} Figure A position to show.
 * @property {string} game A spec.
 * @property {string} [after] Turns, with spaces between them.
 *
 * @typedef {Figure & { name: Words, note: Words }} Preset `game` is written as the host writes it back.
 * @typedef {Figure & { title: Words, text: Words, ours?: Words, variant?: boolean, overlay?: boolean }} Rule
 *   `ours` says what is our reading. A `variant` gets a link to play it.
 *
 * @typedef {object} OptionBase One option of the spec, as a control of the set-up page.
 * @property {string} key
 * @property {Words} label
 * @property {string[]} [clears] Options that a change of this one removes, where no control of theirs can adapt them.
 * @property {Words} [problem] What to say if the host refuses a spec with this option.
 * @property {string} [needs] An option without which this one is hidden, and whose value must hold this one's.
 *
 * @typedef {OptionBase & { kind: "size", min: number[], max: number[], step: number }} SizeOption `WxH`.
 * @typedef {OptionBase & { kind: "number", default: number, min: number, max: number, step: number,
 *   inside_width?: number }} NumberOption At most the ground's width less `inside_width`, where that is given.
 * @typedef {OptionBase & { kind: "flag" }} FlagOption
 * @typedef {OptionBase & { kind: "choice", values: [string, Words][] }} ChoiceOption The first value is the default.
 * @typedef {OptionBase & { kind: "lines", help: Words }} LinesOption
 *   Repeated `X/Y-X/Y`, from the ground's bottom left corner, drawn by tapping.
 * @typedef {OptionBase & { kind: "position", help: Words, marks: string, blocked: string, seats: string }} PositionOption
 *   Rows joined by `/`, painted by tapping. `marks` has a letter for each seat; `seats` is the option that counts them.
 *   It takes the place of the size, whose key is in `clears`.
 * @typedef {SizeOption | NumberOption | FlagOption | ChoiceOption | LinesOption | PositionOption} Option
 *
 * @typedef {object} About
 * @property {Words} title
 * @property {Words} tagline
 * @property {Words} overlay The name of the switch that shows the position's overlay.
 * @property {Words} [count_note] Why a count of turns differs from the free squares.
 * @property {Record<string, { text: Words, to_loser?: Words, by_loser?: Words }>} endings
 *   For each reason that the board gives; `{name}` is the loser. The other two replace `text` where it is
 *   said to the loser, and where the loser made the last turn.
 * @property {Preset[]} presets
 * @property {Option[]} options
 * @property {Rule[]} rules
 *
 * @typedef {{ name: string, counts: boolean, about: About, lessons: import("../lessons/course.js").Lesson[] }} Kind
 */
import { HostError } from "../host/error.js";
import { host } from "../host/index.js";
import { t } from "./messages.js";

/** @type {Kind[]} */
export const kinds = [];

export async function loadCatalogue() {
  if (kinds.length > 0) return;
  const { games } = await host.catalogue();
  kinds.splice(0, kinds.length, ...games);
}

/** @param {string} spec */
export function kindOf(spec) {
  const name = spec.split(":")[0].trim().toLowerCase();
  const kind = kinds.find((candidate) => candidate.name === name);
  if (!kind) throw new HostError("not-found", `there is no game ${name}`, 404);
  return kind;
}

/**
 * The game's title with its variant's name.
 *
 * @param {string} spec
 */
export function variantName(spec) {
  const { about } = kindOf(spec);
  const preset = about.presets.find(({ game }) => game === spec);
  return `${t(about.title)} · ${preset ? t(preset.name) : t("home.custom")}`;
}

/**
 * The position that a preset or a rule shows.
 *
 * @param {Figure & { overlay?: boolean }} figure
 */
export function figurePosition({ game, after, overlay = false }) {
  return host.position(game, after?.split(" ") ?? [], { steps: false, overlay });
}

/**
 * The page that sets up a game.
 *
 * @param {string} spec
 */
export function setupPath(spec) {
  return `new?${new URLSearchParams({ game: spec })}`;
}

/**
 * What a game's folder tells the app, and the host passes on unread: its `guide.json` and `lessons.json`.
 * Every `Words` is a key in that folder's `text/LANGUAGE.json`, where lessons have the keys `lesson.NAME.*`.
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
 * @property {boolean} [traced] Whether the host can tell its turns from a drawing. The editor then needs the texts
 *   `GAME-editor.*` and `GAME-drawing.*`.
 * @property {string[]} [formats] Those that its records are written in, besides `pgn` and `json`.
 * @property {string[]} [sources] The sites whose records of it can be read.
 * @property {Preset[]} presets
 * @property {Option[]} options
 * @property {Rule[]} rules
 *
 * @typedef {object} Step Of a lesson.
 * @property {string} name Of its messages `title`, `text` and `done`.
 * @property {string} game A spec.
 * @property {string} [after] Turns, with spaces between them.
 * @property {"alive" | "win" | "safe" | "winning" | "forces"} goal
 * @property {string} [aim] The place that is ringed, where the turn must end.
 * @property {string} [avoid] A place that is ringed in red.
 * @property {string} [until] A step with this effect ends the turn early, before the rest has been taught.
 * @property {string[]} [solutions] For the goal `forces`: every turn that reaches it. A test proves the list.
 * @property {string} [hint] A turn that will do. Without it, the computer is asked.
 * @property {number} [level] Makes it a whole game, against the computer at this level.
 * @property {boolean} [overlay]
 *
 * @typedef {{ name: string, steps: Step[] }} Lesson `name` is that of its messages `title` and `text`.
 *
 * @typedef {{ name: string, counts: boolean, about: About, lessons: Lesson[] }} Kind Its first lesson teaches the rules.
 */

export {};

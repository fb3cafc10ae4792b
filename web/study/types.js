/**
 * What the host's study routes answer with. docs/api.md explains each field.
 *
 * @typedef {import("../host/types.js").Proof} Proof
 * @typedef {{ key: string, args: Record<string, string | number>, text: string }} Message
 *
 * @typedef {{ comment?: string, turns: string[], annotations?: Annotation[] }} Variation
 * @typedef {{ turn: number, mark?: string, comment?: string, variations?: Variation[] }} Annotation
 *
 * @typedef {object} Heading
 * @property {number} [format_version]
 * @property {string} game The spec.
 * @property {string[]} [names]
 * @property {string} [result]
 * @property {number | null} [winner]
 * @property {string | null} [reason]
 * @property {Record<string, string>} [tags]
 * @property {string} [unfinished]
 *
 * @typedef {Heading & Variation} GameRecord
 * @typedef {{ line: number, record?: GameRecord, notes?: string[], error?: string }} Reading
 *
 * @typedef {object} ReviewedTurn
 * @property {number} ply
 * @property {number} seat
 * @property {string} turn
 * @property {number} win_probability
 * @property {Proof} proved
 * @property {string} best
 * @property {number} best_probability
 * @property {Proof} best_proved
 * @property {string[]} refutation
 * @property {"best" | "good" | "inaccuracy" | "mistake" | "blunder"} verdict
 * @property {Message} reason
 *
 * @typedef {{ turns: ReviewedTurn[], turning_point: number | null, conclusion: Message | null,
 *   resume: object | null }} ReviewPart
 *
 * @typedef {{ id: string, game: string, theme: string, difficulty: number }} ListedPuzzle
 * @typedef {ListedPuzzle & { after: string[], seat: number, task: Message, solution: string[] }} Puzzle
 *
 * @typedef {object} Judgement
 * @property {"right" | "solved" | "slower" | "wrong"} verdict
 * @property {string | null} reply
 * @property {string | null} hint
 * @property {string[]} refutation
 * @property {Message} reason
 *
 * @typedef {object} Explanation Its points count from the bottom left corner of the pitch.
 * @property {{ turns: string[], status: import("../host/types.js").Status }[]} orders
 * @property {boolean} certain
 * @property {"only" | "traced" | "guess" | null} basis What the first order rests on.
 * @property {{ code: string, points: import("../board/scene.js").Point[] } | null} fault
 */

export {};

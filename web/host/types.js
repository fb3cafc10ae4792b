/**
 * What a host answers with. docs/api.md explains each field.
 *
 * @typedef {import("../board/scene.js").Scene} Scene
 * @typedef {import("../board/scene.js").Shape} Shape
 * @typedef {import("../board/walk.js").StepGraph} StepGraph
 *
 * @typedef {object} Status
 * @property {boolean} over
 * @property {number | null} to_move
 * @property {number | null} winner
 * @property {string | null} reason
 * @property {number[]} [score]
 * @property {number[]} [out]
 *
 * @typedef {object} Position
 * @property {string} game The spec.
 * @property {number} seats
 * @property {string[]} turns
 * @property {Status} status
 * @property {Scene} scene
 * @property {StepGraph} steps Null if it was not asked for.
 * @property {Shape[] | null} overlay
 *
 * @typedef {"win" | "loss" | "draw" | null} Proof
 * @typedef {{ turns: string[], win_probability: number, proved: Proof }} Line
 * @typedef {{ turn: string, win_probability: number, nodes: number, proved: Proof, lines: Line[] }} Advice
 * @typedef {{ moves: number[], moves_at_most: number[], free: number[], exact: boolean }} Count
 * @typedef {{ decided: boolean, winner: number | null, count: Count | null, out?: number[] }} Outcome
 * @typedef {{ initial_ms: number, increment_ms: number }} TimeControl
 *
 * @typedef {object} Offer
 * @property {number} version
 * @property {"takeback" | "count"} kind
 * @property {number} by
 * @property {number | null} ply
 * @property {Outcome | null} outcome
 * @property {number[]} waiting
 *
 * @typedef {object} Series
 * @property {number} number
 * @property {number | null} games
 * @property {number[]} score
 * @property {number} draws
 * @property {boolean} over
 * @property {string | null} previous
 * @property {boolean} [same_seats]
 *
 * @typedef {object} Game
 * @property {string} id
 * @property {string} game The spec.
 * @property {number} version
 * @property {number} position_version
 * @property {string[]} turns
 * @property {Status} status
 * @property {{ kind: "human" | "open" | "engine", level: number | null, name: string | null }[]} seats
 * @property {number[]} yours
 * @property {(TimeControl & { remaining_ms: number[], running: number | null }) | null} clock
 * @property {Offer | null} offer
 * @property {{ kind: Offer["kind"], by: number, seat: number | null } | null} declined
 * @property {boolean} undone
 * @property {boolean} may_call_off
 * @property {boolean} stalled
 * @property {Series} series
 * @property {string | null} rematch
 * @property {string | null} room
 * @property {boolean} in_room
 * @property {boolean} hints
 * @property {Scene} scene
 * @property {StepGraph} steps
 *
 * @typedef {{ id: string, players: number[], over: boolean, winner: number | null }} Pairing
 * @typedef {{ id: number, name: string, removed: boolean, absent: boolean }} Player
 *
 * @typedef {object} Standing
 * @property {number} rank
 * @property {number} player
 * @property {string} name
 * @property {number} points
 * @property {number} wins
 * @property {number} draws
 * @property {number} losses
 * @property {number} byes
 * @property {number} tiebreak
 *
 * @typedef {object} Room
 * @property {string} id
 * @property {string} code
 * @property {number} version
 * @property {string | null} title
 * @property {string} game The spec.
 * @property {string} system
 * @property {TimeControl | null} clock
 * @property {boolean} hints
 * @property {boolean} locked
 * @property {boolean} finished
 * @property {boolean} organiser
 * @property {number | null} you
 * @property {boolean} more_rounds
 * @property {Player[]} players
 * @property {{ over: boolean, byes: number[], games: Pairing[] }[]} rounds
 * @property {Standing[]} standings
 *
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
 * @property {{ turns: string[], status: Status }[]} orders
 * @property {boolean} certain
 * @property {"only" | "traced" | "guess" | null} basis What the first order rests on.
 * @property {{ code: string, points: import("../board/scene.js").Point[] } | null} fault
 * @typedef {{ per_page?: number, grid_mm?: number, rules?: boolean, score?: boolean, pen?: boolean }} Boards
 * @typedef {{ count: number, grade?: number, seed: number, address?: string, pen: boolean }} Puzzles
 * @typedef {{ over: boolean, winner?: number | null, reason?: string | null }} Ending
 * @typedef {{turns:string[],names:string[]} & Ending &
 *   { review?: { turns: object[], turning_point: number | null, conclusion: object | null } }} Played
 * @typedef {{ game: string, boards?: Boards, puzzles?: Puzzles, played?: Played }} SheetContent
 * @typedef {SheetContent & { paper: string, language: string }} SheetRequest
 * @typedef {{ game: string, pages: string[], problem: string | null }} SheetPreview
 * @typedef {{game:string,turns:string[],names:string[]} & Ending & { language: string, format: string, size?: number, dark: boolean, numbers: boolean }} PictureRequest
 *
 * @typedef {{ id: string, token?: string }} Key A game or a room, and the token that acts in it.
 */

export {};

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
 * @typedef {{ id: string, token?: string }} Key A game or a room, and the token that acts in it.
 */

export {};

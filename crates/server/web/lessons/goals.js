/**
 * What a lesson can ask for. A goal looks at the position after the pupil's turn, so any turn that
 * reaches it will do.
 *
 * @typedef {import("../host/types.js").Position} Position
 * @typedef {(position: Position, seat: number) => boolean | Promise<boolean>} Goal
 */
import { host } from "../host/index.js";

/** @type {Goal} */
const alive = ({ status }, seat) => !status.over || status.winner === seat;

/** @satisfies {Record<string, Goal>} */
export const GOALS = {
  alive,
  win: ({ status }, seat) => status.winner === seat,
  /** The other side cannot score at once. */
  safe: (position, seat) =>
    alive(position, seat) && !position.overlay?.some((shape) => shape.kind === "threat" && shape.seat !== seat),
  /** Still a win, however well the other side plays. The position must be small enough to be proved at once. */
  winning: async ({ game, turns, status }, seat) => {
    if (status.over) return status.winner === seat;
    const { decided, winner } = await host.outcome(game, turns);
    return !decided || winner === seat;
  },
};

/**
 * What a lesson can ask for. A goal looks at the position after the pupil's turn, so any turn that
 * reaches it will do.
 *
 * @import { Position } from "../../host/server.js"
 * @import { LessonStep } from "../../host/types.js"
 * @typedef {(position: Position, seat: number, step: LessonStep) => boolean | Promise<boolean>} Goal
 */
import { HostError } from "../../host/error.js";
import { host } from "../../host/index.js";

/** @type {(position: Position, seat: number) => boolean} */
const alive = ({ status }, seat) => !status.over || status.winner === seat;

/** @satisfies {Record<string, Goal>} */
export const GOALS = {
  alive,
  win: ({ status }, seat) => status.winner === seat,
  /** The other side cannot win at once. */
  safe: (position, seat) =>
    alive(position, seat) && !position.overlay?.some((shape) => shape.kind === "threat" && shape.seat !== seat),
  /** Still a win, however well the other side plays. The position must be small enough to be proved at once. */
  winning: async ({ game, turns, status }, seat) => {
    if (status.over) return status.winner === seat;
    const { decided, winner } = await host.outcome(game, turns);
    if (!decided) throw new HostError("busy", 503);
    return winner === seat;
  },
  /** Every turn of the other side lets the pupil win. */
  forces: ({ turns }, _, step) => step.solutions?.includes(turns[turns.length - 1]) ?? false,
};

/**
 * What a step asks of the pupil after so many turns of both sides.
 *
 * @param {LessonStep} step
 * @param {number} plies
 */
export function goalAfter({ goal }, plies) {
  return goal === "forces" && plies > 0 ? "win" : goal;
}

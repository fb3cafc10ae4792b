/** Playing the computer for rating. */
import { createGame } from "../../shell/places.js";
import { navigate } from "../../shell/router.js";

/**
 * On the board where the levels were measured, with the seats drawn by lot.
 *
 * @param {import("../../host/types.js").Rated} rated
 * @param {number} level
 */
export async function playRated({ boards: [game] }, level) {
  const seats = ["me", `engine:${level}`];
  const { id } = await createGame({ game, seats: Math.random() < 0.5 ? seats : seats.reverse(), rated: true });
  navigate(`g/${id}`);
}

/**
 * What the computer thinks of the turns that the explorer lists, from a short search for each.
 *
 * @import { Position } from "../../host/server.js"
 * @import { Proof } from "../../host/types.js"
 * @typedef {{ win_probability: number, proved: Proof | null }} Opinion For whoever makes the turn.
 */
import { host } from "../../host/index.js";

const SEARCH_MS = 100;
const MOST_LINES = 10;
const MOST_KEPT = 2000;

/** @type {Record<Proof, Proof>} */
const OPPOSITE = { win: "loss", loss: "win", draw: "draw" };

/** @type {Map<string, Opinion | null>} */
const known = new Map();
/** @type {Promise<unknown>} A search cannot be called off, so the next waits for it. */
let search = Promise.resolve();

/**
 * Null where the computer has none, and undefined where the question is no longer wanted.
 *
 * @param {Position} position
 * @param {string} turn
 * @param {() => boolean} isWanted
 */
export async function opinionOf(position, turn, isWanted) {
  const name = `${position.keys[0]} ${turn}`;
  if (!known.has(name)) {
    const mine = search.then(async () => isWanted() && known.set(name, await weigh(position, turn)));
    search = mine.catch(() => {});
    await mine;
  }
  const opinion = known.get(name);
  if (known.size > MOST_KEPT) known.clear();
  return opinion;
}

/**
 * @param {Position} position
 * @param {string} turn
 * @returns {Promise<Opinion | null>}
 */
async function weigh({ game, turns, seats, status: { to_move: mover } }, turn) {
  const played = [...turns, turn];
  const { status } = await host.position(game, played, { steps: false });
  if (status.over) {
    const proved = status.winner === mover ? "win" : status.winner ? "loss" : "draw";
    return { win_probability: Number(proved === "win"), proved };
  }
  // With more players the next one's chance says little, so only the mover's own candidates have an opinion.
  if (seats > 2) {
    const { lines } = await host.advice(game, turns, { time_ms: SEARCH_MS, lines: MOST_LINES });
    return lines.find((line) => line.turns[0] === turn) ?? null;
  }
  const { win_probability, proved } = await host.advice(game, played, { time_ms: SEARCH_MS });
  if (status.to_move === mover) return { win_probability, proved };
  return { win_probability: 1 - win_probability, proved: proved && OPPOSITE[proved] };
}

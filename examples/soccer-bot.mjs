// A UGI bot for the standard pitch: every step is the free one that heads most directly for goal.
import { createInterface } from "node:readline";

const DX = [0, 1, 1, 1, 0, -1, -1, -1];
const DY = [1, 1, 0, -1, -1, -1, 0, 1];

/** @param {string[]} turns The game so far. @returns {string} The next turn. */
function choose(turns) {
  let [x, y] = [0, 0]; // From the centre; the goals are at y = 6 and y = -6.
  const [drawn, visited] = [new Set(), new Set(["0,0"])];
  const segment = (/** @type {number} */ d) => `${2 * x + DX[d]},${2 * y + DY[d]},${d % 4}`;
  /** @param {number} d A direction. @returns {boolean} Whether the ball bounces. */
  function step(d) {
    drawn.add(segment(d));
    [x, y] = [x + DX[d], y + DY[d]];
    const touched = visited.has(`${x},${y}`) || Math.abs(x) === 4 || (Math.abs(y) === 5 && x !== 0);
    visited.add(`${x},${y}`);
    return touched && Math.abs(y) < 6;
  }
  for (const digit of turns.join("")) step(Number(digit));
  const goal = turns.length % 2 === 0 ? 6 : -6;
  const distance = (/** @type {number} */ d) => Math.hypot(x + DX[d], y + DY[d] - goal);
  const inPlay = (/** @type {number} */ d) => Math.abs(x + DX[d] / 2) < (Math.abs(y + DY[d] / 2) < 5 ? 4 : 1);
  for (let turn = ""; ; ) {
    const free = [0, 1, 2, 3, 4, 5, 6, 7].filter((d) => inPlay(d) && !drawn.has(segment(d)));
    if (free.length === 0) return turn;
    const [best] = free.sort((a, b) => distance(a) - distance(b));
    turn += best;
    if (!step(best)) return turn;
  }
}

let turns = /** @type {string[]} */ ([]);
for await (const line of createInterface({ input: process.stdin })) {
  const [command, ...words] = line.split(" ");
  if (command === "ugi") console.log("ugiok");
  if (command === "isready") console.log("readyok");
  if (command === "position") turns = words.slice(2); // position startpos moves 0 2 56 …
  if (command === "go") console.log(`bestmove ${choose(turns)}`);
  if (command === "quit") process.exit();
}

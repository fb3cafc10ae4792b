// Reviews a file of finished games for two. Prints how well the chances foretold the results, and mistakes by rating.
//
//   node examples/review-statistics.mjs NODES FILE
//
// QUADRILLE names the program, if it is not on the path.
import { execFileSync } from "node:child_process";

const RATING_BAND = 200;
/** Below this chance there is nothing to throw away, which would flatter the weak. */
const ALIVE = 0.2;

function quadrille(words, input) {
  const output = execFileSync(process.env.QUADRILLE ?? "quadrille", words, { input, maxBuffer: 2 ** 29 }).toString();
  return output.split("\n").flatMap((line) => (line ? [JSON.parse(line)] : []));
}

function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    if (!groups.has(keyOf(item))) groups.set(keyOf(item), []);
    groups.get(keyOf(item)).push(item);
  }
  return [...groups].sort(([one], [other]) => one - other);
}

const sum = (items, value) => items.reduce((total, item) => total + Number(value(item)), 0);

/** The mean in percent, with a 95% interval that allows for the turns of one game being alike. */
function percent(turns, value) {
  const mean = sum(turns, value) / turns.length;
  const byGame = grouped(turns, (turn) => turn.record);
  const error = Math.sqrt(sum(byGame, ([, own]) => sum(own, (turn) => value(turn) - mean) ** 2)) / turns.length;
  return `${(100 * mean).toFixed(1)} ± ${(196 * error).toFixed(1)}`;
}

const [nodes, file] = process.argv.slice(2);
// Equal engines play each opening twice in the same way, which is no second piece of evidence.
const records = [...new Map(quadrille(["convert", file, "--to", "json"]).map((it) => [`${it.turns}`, it])).values()];
const games = records.map((record) => JSON.stringify(record)).join("\n");
const turns = quadrille(["review", "-", "--nodes", nodes, "--json"], games).map((turn) => {
  const { winner, tags } = records[turn.record - 1];
  const rating = Number(tags[turn.seat === 1 ? "WhiteElo" : "BlackElo"]);
  return { ...turn, rating, won: winner === null ? 0.5 : Number(winner === turn.seat) };
});

console.log("| Chance | Turns | Won minus foretold, in points |\n|---|---|---|");
const estimates = turns.filter((turn) => turn.proved === null);
for (const [from, tenth] of grouped(estimates, (turn) => 10 * Math.min(9, Math.floor(10 * turn.win_probability)))) {
  console.log(`| ${from}–${from + 10}% | ${tenth.length} | ${percent(tenth, (it) => it.won - it.win_probability)} |`);
}

const rated = turns.filter((turn) => turn.rating > 0 && turn.best_probability >= ALIVE);
if (rated.length) console.log("\n| Rating | Turns | Mistakes in 100 turns | Points lost a turn |\n|---|---|---|---|");
for (const [from, band] of grouped(rated, (turn) => RATING_BAND * Math.floor(turn.rating / RATING_BAND))) {
  const mistakes = percent(band, (turn) => ["mistake", "blunder"].includes(turn.verdict));
  const lost = percent(band, (turn) => turn.best_probability - turn.win_probability);
  console.log(`| ${from}–${from + RATING_BAND - 1} | ${band.length} | ${mistakes} | ${lost} |`);
}

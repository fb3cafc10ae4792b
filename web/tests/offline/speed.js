/** Measures the worker's engine against the native one on its AVX2 path. Needs a release binary and idle cores. */
import { execFileSync } from "node:child_process";
import { launchBrowser } from "../support/browser.js";
import { BINARY } from "../support/server.js";
import { askWorker, StaticHost } from "../support/static.js";

const POSITIONS = [
  ["soccer", "0 2 56"],
  ["amazons", "d1-d7/g7"],
];
const ROUNDS = 5;
const TIME_MS = 1000;

function native(game, after, ...limit) {
  const env = { ...process.env, QUADRILLE_VECTORS: "avx2" };
  const flags = ["--after", after, ...limit, "--seed", 1, "--threads", 1, "--json"];
  return JSON.parse(execFileSync(BINARY, ["best", game, ...flags], { env }));
}

async function timed(work) {
  const started = performance.now();
  const answer = await work();
  return { ...answer, seconds: (performance.now() - started) / 1000 };
}

const site = new StaticHost();
const [browser] = await Promise.all([launchBrowser(), site.start()]);
try {
  const page = await browser.newPage({ serviceWorkers: "block" });
  await page.goto(`${site.url()}#/rules`);
  const table = {};
  for (const [game, after] of POSITIONS) {
    const [starts, ours, theirs] = [[], [], []];
    for (let round = 0; round < ROUNDS; round++) {
      starts.push(await timed(() => native(game, after, "--nodes", 1)));
      theirs.push(await timed(() => native(game, after, "--time", TIME_MS)));
      // A new worker inherits no tree, and its first search lets the browser optimise the module.
      await page.reload();
      await askWorker(page, "api/advice", { game, level: 9 });
      ours.push(await timed(() => askWorker(page, "api/advice", { game, turns: after.split(" "), time_ms: TIME_MS })));
    }
    // Starting a process is no part of a search.
    const start = Math.min(...starts.map(({ seconds }) => seconds));
    const nativeSpeed = Math.max(...theirs.map(({ nodes, seconds }) => nodes / (seconds - start)));
    const workerSpeed = Math.max(...ours.map(({ nodes, seconds }) => nodes / seconds));
    table[game] = {
      "native nodes/s": Math.round(nativeSpeed),
      "worker nodes/s": Math.round(workerSpeed),
      share: Number((workerSpeed / nativeSpeed).toFixed(2)),
    };
  }
  console.table(table);
} finally {
  await browser.close();
  site.stop();
}

/** The offline host against a real server: the same calls, and the same answers. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before, test } from "node:test";
import { BINARY, Server } from "../support/server.js";
import { askHost, useStaticApp } from "../support/static.js";

const app = useStaticApp();
const server = new Server();
before(() => server.start());
after(() => server.remove());

const RECORD = { game: "amazons", turns: ["d1-d7/g7"], names: ["Łucja", "Őz"] };

/** Calls whose answers depend on no clock and no seed. A body makes it a POST. */
const CALLS = [
  ["api/position", { game: "soccer:size=6x8,halfway,goals=2", turns: ["0", "3"], overlay: true }],
  ["api/position", { game: "amazons:size=8x8,paper,players=4", overlay: true }],
  ["api/position", { game: "soccer", turns: ["0", "4"] }],
  ["api/advice", { game: "soccer", level: 11 }],
  ["api/mistakes", { game: "soccer", seat: 3 }],
  ["api/gestures", { game: "soccer", turns: ["0"], further: [{ ply: 1, turn: "2" }] }],
  ["api/coach", { game: "soccer:size=4x4", turns: ["0", "2"], turn: "4" }],
  ["api/outcome", { game: "amazons:board=x3/****/4/3o" }],
  [
    "api/drawing",
    {
      game: "soccer",
      segments: [
        [
          [4, 5],
          [4, 6],
        ],
      ],
    },
  ],
  ["api/records/read", { text: "(;GM[18]FF[4]PW[Ada]PB[Bo];W[d1d7g7])" }],
  ["api/library/read", { base64: btoa("1. 0 2 *\n\n1. 0 4 *"), last: true }],
  ["api/library/pgn", { records: [RECORD, RECORD] }],
  ["api/records/write", { record: RECORD, format: "pgn" }],
  ["api/review", { game: "soccer", time_ms: 0 }],
  ["api/explorer/book", { game: "soccer", turns: ["7"], examples: "0" }],
  ["api/explorer/sum", { game: "amazons", counts: [{ turn: "d1-d7/g7", games: 2, winner: 1 }] }],
  ["api/lessons/uk"],
  ["api/puzzles"],
  ["api/puzzles/soccer-2027-01-31"],
  ["api/puzzles/judge", { id: "soccer-1", turns: ["x"] }],
  ["api/sheet", { game: "soccer", language: "uk" }],
  ["api/sheet/preview", { game: "amazons", language: "hu" }],
  ["api/picture", { ...RECORD, format: "svg" }],
];

test("each call that stores nothing is answered as the server answers it", async () => {
  const page = await app.open("#/rules");
  for (const [path, body] of CALLS) {
    const method = body ? "POST" : "GET";
    const response = await fetch(`http://127.0.0.1:${server.port}/${path}`, { method, body: JSON.stringify(body) });
    const served = response.ok ? await response.text() : { status: response.status, ...(await response.json()).error };
    assert.notEqual(served.status, 400, path);
    // The page's small module has no texts, so its English is the detail's key.
    const expected = path === "api/position" && !response.ok ? { ...served, message: served.detail.key } : served;
    assert.deepEqual(await askHost(page, path, body, "text"), expected, path);
  }

  const { paths } = await server.call("api/openapi.json");
  // The worker ponders without an end, where a server gives slices.
  const stateless = Object.keys(paths).filter(
    (path) =>
      /^\/api\/(?!challenges|explorer\/server|ponder|games|rooms|clubs|cards|people|me\/|qr)/.test(path) &&
      paths[path].post,
  );
  assert.deepEqual(
    stateless.filter((path) => !CALLS.some(([tried]) => `/${tried}` === path)),
    [],
    "a new call needs a line in crates/wasm/src/calls.rs, and one above",
  );
});

test("the games' messages are the server's in every language", async () => {
  const [{ languages }] = (await server.call("api/catalogue")).games;
  for (const language of languages) {
    const [, built] = [...app.site.files].find(([name]) => name.endsWith(`/messages/${language}.json`));
    assert.deepEqual(JSON.parse(built), await server.call(`api/messages/${language}`));
  }
});

/** Asks a fresh copy of the worker's module for advice, with a chosen seed and a clock that stands. */
function repeatableAdvice(page, request, seed) {
  return page.evaluate(
    async ([request, seed]) => {
      const { lazyModule, read } = await import(new URL("host/offline/module.js", document.baseURI));
      const call = await lazyModule("engine")();
      [Math.random, performance.now] = [() => seed / 2 ** 32, () => 0];
      return read(call("api/advice", JSON.stringify(request)));
    },
    [request, seed],
  );
}

test("the worker's engine gives the native advice for the same level and seed", async () => {
  const page = await app.open("#/rules");
  // Each of these searches ends by itself: level 10 with a proof.
  const searches = [
    ["soccer", "0 2 56", [3, 9]],
    ["soccer:size=6x8,halfway", "", [3, 9]],
    ["soccer:size=4x4", "", [10]],
    ["amazons", "d1-d7/g7", [3, 9]],
    ["amazons:size=8x8,players=3", "", [3, 9]],
    ["amazons:size=4x4,paper", "", [10]],
  ];
  for (const [game, after, levels] of searches) {
    for (const [seed, level] of levels.entries()) {
      const request = { game, turns: after.split(" ").filter(Boolean), level, time_ms: 10_000 };
      const advice = await repeatableAdvice(page, request, seed);
      const flags = ["--after", after, "--time", 10_000, "--seed", seed, "--level", level, "--threads", 1, "--json"];
      assert.deepEqual(advice, JSON.parse(execFileSync(BINARY, ["best", game, ...flags])), `${game} at level ${level}`);
    }
  }
});

/** A game that only the catalogue knows of. `scripts/test-third-game` builds the binary for this. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { assertAccessible, idOn, noteSays, press, turnsAre, useApp } from "../../../web/tests/support/app.js";
import { playOut, tapSteps } from "../../../web/tests/support/board.js";
import { BINARY } from "../../../web/tests/support/server.js";
import { exportedJson } from "../../../web/tests/support/study.js";

const app = useApp();
const folder = mkdtempSync(join(tmpdir(), "quadrille-test-"));
after(() => rmSync(folder, { recursive: true }));

const run = (program, ...words) => execFileSync(program, words, { cwd: folder, encoding: "utf8", stdio: "pipe" });
const quadrille = (...words) => run(BINARY, ...words);
const lastJson = (lines) => JSON.parse(lines.trim().split("\n").at(-1));

const GAME = "boxes:size=2x2";
/** Red takes every box. */
const TURNS = ["a1-b1", "a1-a2", "a2-b2", "b1-b2,b1-c1", "c1-c2", "b2-c2,c2-c3", "b3-c3", "b2-b3,a2-a3", "a3-b3"];

test("it is played in the browser, from the home page, against the computer", async () => {
  const page = await app.open("");
  await press(page, /^Four boxes/);
  await page.getByRole("combobox", { name: "Red" }).selectOption("engine:8");
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await noteSays(page, "Tap a dot.");
  await playOut(page);
  const { status, turns } = await app.server.call(`api/games/${await idOn(page)}`);
  assert.equal(status.score[0] + status.score[1], 4);
  await turnsAre(page, turns.join(" "));
  await noteSays(page, "Every box is closed.");
  await assertAccessible(page);
});

test("a turn is a chain, in the player's language", async () => {
  const { path } = await app.server.game(GAME, TURNS.slice(0, 3).join(" "));
  const page = await app.open(path, { locale: "pl" });
  await tapSteps(page, "b2 b1");
  await noteSays(page, "Kwadrat zamknięty: rysuj znowu.");
  await tapSteps(page, "b1 c1");
  await turnsAre(page, TURNS.slice(0, 4).join(" "));
});

test("it is reviewed and exported in the browser, and every page of the app opens", async () => {
  const { path } = await app.server.game(GAME, TURNS.join(" "));
  const page = await app.open(path);
  await press(page, "Review");
  await noteSays(page, "Blue: Turning point");
  await page.getByRole("button", { name: /^Better from [a-c]\d, to [a-c]\d/ }).waitFor();
  await press(page, "Analysis");
  await page.locator(".tree .variation").first().waitFor();
  assert.equal((await exportedJson(page)).game, GAME);

  await page.goto("./rules/boxes");
  await page.getByText("A line that closes a box wins it").waitFor();
  await page.goto("./print?game=boxes");
  await page.getByAltText("Preview").waitFor();
  for (const path of ["lessons", "puzzles", "new-room"]) {
    await page.goto(`./${path}`);
    await page.getByText("Amazons").first().waitFor({ state: "attached" });
    assert.equal(await page.locator(".problem:not(:empty)").count(), 0, path);
  }
});

test("it is recorded, read back, reviewed and printed", async () => {
  const { id } = await app.server.game(GAME, TURNS.join(" "));
  const record = await fetch(`http://127.0.0.1:${app.server.port}/api/games/${id}/record`);
  writeFileSync(join(folder, "game.pgn"), await record.text());
  writeFileSync(join(folder, "game.json"), quadrille("convert", "game.pgn", "--to", "json"));
  assert.match(quadrille("convert", "game.json", "--to", "pgn"), /\[Result "0-1"\][\s\S]*b1-b2,b1-c1/);
  assert.deepEqual(JSON.parse(readFileSync(join(folder, "game.json"), "utf8")).turns, TURNS);
  assert.equal(typeof lastJson(quadrille("review", "game.pgn", "--json")).turning_point, "number");

  quadrille("sheet", "boxes", "--lang", "hu", "-o", "boards.pdf");
  assert.match(run("pdftotext", "boards.pdf", "-"), /Pontok és négyzetek[\s\S]*szomszédos/);
  quadrille("sheet", "game.pgn", "-o", "game.pdf");
  assert.match(run("pdftotext", "game.pdf", "-"), /b2-b3,a2-a3/);
  quadrille("render", GAME, "--after", TURNS.join(" "), "-o", "game.png");
  assert.equal(readFileSync(join(folder, "game.png")).toString("latin1", 1, 4), "PNG");
});

test("it is matched, over UGI too", () => {
  const players = [`ugi,nodes=5000:'${BINARY}' engine --protocol ugi`, "random"];
  const flags = ["--games", "4", "--seed", "1", "--margin", "60000", "--json"];
  assert.deepEqual(lastJson(quadrille("match", "boxes", ...players, ...flags)).wins, [4, 0]);
});

test("it has no puzzles, and says so", () => {
  assert.throws(() => quadrille("puzzles", "boxes"), /no puzzles/);
});

/** The static app after one visit, with the network off. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { assertAccessible, noteSays, press, turnsAre } from "../support/app.js";
import { playOut, tapSteps } from "../support/board.js";
import { BINARY } from "../support/server.js";
import { askWorker, startGame, useStaticApp } from "../support/static.js";

const app = useStaticApp();

test("both games are played to the end against the computer", async () => {
  const page = await app.openOffline();
  await page.getByText("need a Quadrille server").waitFor();
  await assertAccessible(page);
  for (const preset of [/^Classic 8 × 10/, /^Chessboard/]) {
    await press(page, preset);
    await page.getByRole("combobox", { name: "Red" }).selectOption("engine:4");
    await page.getByRole("button", { name: "Play", exact: true }).click();
    await noteSays(page, "Your turn");
    await playOut(page);
    await noteSays(page, /You win!|Computer 4 wins!/);
    await press(page, "Quadrille");
  }
});

test("a game on one device has hints, takebacks, a record and a rematch, and outlives a reload", async () => {
  const page = await app.openOffline();
  await startGame(page, "soccer:size=6x8,halfway");
  await tapSteps(page, "3/5 4/6");
  await turnsAre(page, "0 1");
  await page.reload();
  await turnsAre(page, "0 1");
  await press(page, "Undo");
  await turnsAre(page, "0");
  await press(page, "Hint");
  await page.locator(".surface .hint").first().waitFor({ state: "attached" });
  await press(page, "Resign");
  await page.getByRole("dialog").locator(".primary").click();
  await noteSays(page, "Blue wins!");
  await press(page, "More");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download the record")]);
  const checked = JSON.parse(execFileSync(BINARY, ["check", await download.path(), "--json"]));
  assert.deepEqual([checked.game, checked.turns, checked.winner], ["soccer:size=6x8,halfway", ["0"], 1]);
  await press(page, "Rematch");
  await page.getByRole("heading", { name: /Game 2/i }).waitFor();
});

test("the page goes on while the engine thinks", async () => {
  const page = await app.open("#/rules");
  let thinking = true;
  const search = askWorker(page, "api/advice", { game: "amazons", time_ms: 10_000 });
  search.then(() => (thinking = false)).catch(() => {});
  await startGame(page, "soccer");
  await tapSteps(page, "4/6");
  await turnsAre(page, "0");
  assert.ok(thinking, "a turn was played before the search ended");
});

test("a clock stands while its game is closed, and runs out while it is open", async () => {
  const page = await app.open("");
  await page.clock.install();
  await page.reload();
  await startGame(page, "soccer", { Red: "me", Clock: { index: 1 } });
  await tapSteps(page, "4/6 5/7");
  await turnsAre(page, "0 1");
  await press(page, "Quadrille");
  await page.clock.fastForward("01:00:00");
  await page.locator("a.resume").click();
  await noteSays(page, "Blue to play");
  await page.clock.runFor("01:05");
  await noteSays(page, "Red wins!");
});

/** Drills, and analysis without a ceiling, on a server that does the thinking. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, noteSays, press, useApp } from "./support/app.js";
import { followHint, tapTurn } from "./support/study.js";

const app = useApp();

const SMALL = "soccer:size=4x4";
/** In each, Ola begins with a turn that lets Ala score. */
const GAMES = ["4 35", "3 45", "2 355"];
const record = (turns, result) => `[Game "${SMALL}"]\n[White "Ola"]\n[Black "Ala"]\n\n${turns} ${result}\n\n`;
const enter = (page, name) => page.getByRole("button", { name, exact: true }).press("Enter");

test("a player's finished games are reviewed once, through a live game, a reload and two tabs, and become drills", async () => {
  const page = await app.open("library");
  const text = [...GAMES.map((turns) => record(turns, "0-1")), record("5", "*")].join("");
  await page
    .locator("input[type=file]")
    .first()
    .setInputFiles({ name: "a.pgn", mimeType: "text/plain", buffer: Buffer.from(text) });
  await page.getByRole("heading", { name: "What was read" }).waitFor();
  await page.goto("./drills?player=OLA");
  await page.getByText("Games reviewed: 0 of 3").waitFor();

  const playing = await page.context().newPage();
  await playing.goto(`./${(await app.server.game("soccer")).path}`);
  await playing.locator(".target").first().waitFor();
  // Until the other tab has heard of the wish.
  await page.route("**/api/mistakes", (route) => route.abort());
  await press(page, "Find the mistakes");
  await page.getByText("Paused while a game is open.").waitFor();
  await enter(page, "Stop");
  await enter(page, "Find the mistakes");
  await page.reload();
  await page.getByText("Paused while a game is open.").waitFor();
  await page.unroute("**/api/mistakes");
  const asked = [];
  page.context().on("request", (request) => request.url().endsWith("api/mistakes") && asked.push(request.postData()));
  await playing.goto("./rules");
  await page.getByText("Games reviewed: 3 of 3").waitFor();
  assert.deepEqual(asked, [...new Set(asked)]);
  assert.equal(new Set(asked.map((body) => `${JSON.parse(body).turns}`)).size, GAMES.length);
  await assertAccessible(page);

  await press(page, "Leaving them a shot at goal");
  await followHint(page, "Show me");
  await page.getByText("It comes back in 1 day.").waitFor();
  await page.getByRole("button", { name: /^Better/ }).click();
  await noteSays(page, "The better one:");
  await page.getByRole("button", { name: /^Answer/ }).press("Enter");
  await noteSays(page, "This lets them score");
  await assertAccessible(page);
  await press(page, "Go on");
  await page.getByRole("heading", { name: "Mistake 2 of 3" }).waitFor();
  await tapTurn(page, app.server, { game: SMALL, turns: [] }, "0");
  await page.getByText("It comes back in 3 days.").waitFor();
  await page.goto("./drills");
  await page.getByText("Ready now: 1.").waitFor();
  await page.getByLabel("Whose mistakes?").selectOption("Mine");
  await page.getByText("choose your name above").waitFor();
});

test("the computer thinks until it is stopped, and a proof can be played against from both sides", async () => {
  const page = await app.open("analysis?game=soccer");
  await press(page, "Think longer");
  await enter(page, "Think until stopped");
  await page.getByText(/Positions searched: [1-9]/).waitFor({ state: "attached" });
  await assertAccessible(page);
  await enter(page, "Stop");
  await page.getByRole("button", { name: "Think longer" }).waitFor();

  await page.goto(`./prove?game=${SMALL}`);
  await page.getByText("Proved: with best play, Blue wins.").waitFor();
  await assertAccessible(page);
  await enter(page, "Play as Blue");
  await tapTurn(page, app.server, { game: SMALL, turns: [] }, "4");
  await noteSays(page, "That lets the win go.");
  await enter(page, "Undo");
  await enter(page, "Stop");
  await enter(page, "Play as Red");
  await noteSays(page, "Red to play");
  await page.locator(".task", { hasText: "Blue wins" }).waitFor();
});

/** Long work in a worker of its own. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { noteSays, press } from "../support/app.js";
import { askHost, useStaticApp } from "../support/static.js";

const app = useStaticApp();

test("a proof without an end holds no other search up, and stops when it is told to", async () => {
  const page = await app.open("#/prove?game=soccer");
  await page.getByText(/Positions searched: [1-9]/).waitFor();
  assert.equal((await askHost(page, "api/advice", { game: "soccer", level: 1 })).lines.length, 1);
  await press(page, "Stop");
  await noteSays(page, "Nothing is proved.");

  await page.goto("#/prove?game=soccer:size=4x4");
  await page.getByText("Proved: with best play, Blue wins.").waitFor();
});

test("a player's mistakes are found", async () => {
  const page = await app.open("#/library");
  const record = (turns) => `[Game "soccer:size=4x4"]\n[White "Ola"]\n\n${turns} 0-1\n\n`;
  const buffer = Buffer.from(["4 35", "3 45"].map(record).join(""));
  await page.locator("input[type=file]").first().setInputFiles({ name: "a.pgn", mimeType: "text/plain", buffer });
  await page.getByRole("heading", { name: "What was read" }).waitFor();
  await page.goto("#/drills?player=Ola");
  await press(page, "Find the mistakes");
  await page.getByRole("link", { name: "Leaving them a shot at goal" }).waitFor();
});

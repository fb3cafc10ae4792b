/** The library with the network off. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { noteSays, press } from "../support/app.js";
import { askHost, useStaticApp } from "../support/static.js";

const app = useStaticApp();

test("a file in several pieces joins the device's own games, and is searched and exported", async () => {
  const page = await app.openOffline();
  await page.locator("main > :not(noscript)").first().waitFor();
  const { id } = await askHost(page, "api/games", { game: "soccer", seats: ["me", "me"] });
  await askHost(page, `api/games/${id}/turns`, { turn: "1", ply: 0 });
  await askHost(page, `api/games/${id}/resign`, {});
  await page.goto("#/library");
  await page.getByRole("heading", { name: "1 game" }).waitFor();

  const game = (_, round) => `[Game "soccer"]\n[Round "${round}"]\n\n1. 7 {Żwawo} *${"\r\n".repeat(30_000)}`;
  const buffer = Buffer.from(Array.from({ length: 9 }, game).join(""));
  await page.locator("input[type=file]").setInputFiles({ name: "long.pgn", mimeType: "text/plain", buffer });
  await page.getByRole("heading", { name: "10 games" }).waitFor();
  await page.goto("#/library?game=soccer&after=1");
  await page.locator(".pictured").waitFor();
  await press(page, "Export all");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "PGN")]);
  assert.equal(readFileSync(await download.path(), "utf8").match(/1\. 7 \{Żwawo\} \*/g).length, 9);
  await page
    .locator(".entry", { hasText: /1 turn$/ })
    .first()
    .press("Enter");
  await noteSays(page, "Żwawo");
});

/** Clocks of one's own, rated games, and what two people do besides playing turns. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, idOn, noteSays, useApp } from "./support/app.js";
import { tapSteps } from "./support/board.js";

const app = useApp();

/** By keyboard, since a second tap on one spot would be taken for a slip. */
const choose = (page, name) => page.getByRole("button", { name, exact: true }).press("Enter");

test("a clock by hand is put right and remembered, and a rated game has no help", async () => {
  const page = await app.open("new?game=soccer");
  await page.getByLabel("Clock").selectOption("turn");
  await page.getByLabel("Time for each turn").fill("20");
  await page.getByLabel("Unit").selectOption({ label: "days" });
  await page.getByLabel("Play for rating").check();
  await page.reload();
  assert.equal(await page.getByLabel("Clock").locator(":checked").textContent(), "14 days a turn");
  await page.getByLabel("Clock").selectOption("total");
  await page.getByLabel("Minutes each").fill("2.5");
  await assertAccessible(page);
  await choose(page, "Play");
  const id = await idOn(page);
  const { clock, rated, hints } = await app.server.call(`api/games/${id}`);
  assert.deepEqual([clock.initial_ms, clock.increment_ms, rated, hints], [150_000, 0, true, false]);

  await noteSays(page, "First turn within");
  await tapSteps(page, "4/6");
  await page.locator(".turn-list .turn").nth(1).waitFor({ state: "attached" });
  await noteSays(page, "Your turn");
  assert.deepEqual(await page.locator(".tools [aria-disabled]").allTextContents(), ["Undo", "Hint"]);
  await choose(page, "More");
  assert.doesNotMatch(await page.getByRole("dialog").textContent(), /coach|Analysis|Show where/);
  await page.goto(`review/${id}`);
  await page.getByText("Hints are switched off in this game.").waitFor();
});

test("players say phrases, mute them, are told of an absence and agree to a draw", async () => {
  const request = { game: "soccer:goals=2", seats: ["me", "open"], name: "Ala", clock: { initial_ms: 3_600_000 } };
  const { id, token } = await app.server.call("api/games", request);
  const ola = (await app.server.call(`api/games/${id}/join`, { name: "Ola" })).token;
  const act = (action, body, key = ola) => app.server.call(`api/games/${id}/${action}`, body, key);
  await act("turns", { ply: 0, turn: "0" }, token);
  await act("turns", { ply: 1, turn: "1" });
  await act("say", { phrase: "good-luck" });
  const page = await app.open("");
  await page.clock.install();
  await page.goto(`g/${id}#key=${token}`);
  await noteSays(page, "Ola: “Good luck!”");
  await choose(page, "More");
  await choose(page, "Say");
  await page.getByLabel("Mute others, in all games").check();
  await page.keyboard.press("Escape");

  await page.route("**/presence", (route) => route.fulfill({ json: { gone: { seat: 2, claim_in_ms: 0 } } }));
  await act("turns", { ply: 2, turn: "2" }, token);
  await noteSays(page, "Ola to play");
  await page.clock.fastForward(10_000);
  await noteSays(page, "Ola is away.");
  await assertAccessible(page);
  await choose(page, "Claim the win");
  await page.getByText("nobody has been gone for long enough").waitFor();

  await act("say", { phrase: "hello" });
  await act("turns", { ply: 3, turn: "2" });
  await noteSays(page, "Your turn");
  assert.doesNotMatch(await page.locator(".note").textContent(), /Hello/);
  await choose(page, "More");
  await choose(page, "Offer a draw");
  await noteSays(page, "You have offered a draw.");
  await act("draw", {});
  await noteSays(page, "The players agreed to it.");
});

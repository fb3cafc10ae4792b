import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, DESKTOP, noteSays, press, useApp } from "./support/app.js";
import { tapSteps } from "./support/board.js";
import { followHint } from "./support/study.js";

const app = useApp();

/** Blue misses a goal, and Red scores an own goal. */
const GAME = "soccer:size=4x6";
const TURNS = "0 0 0 0";

test("one tap after a game shows where it was lost, and why", async () => {
  const { path } = await app.server.game(GAME, TURNS);
  const page = await app.open(path);
  await press(page, "Review");
  await noteSays(page, "Red: Turning point");
  await press(page, /^Better from 2\/6, to /);
  // It lights up on the position before the own goal, and is then made there.
  await page.locator(".sketch.lit").waitFor({ state: "attached" });
  assert.equal(await page.locator(".stroke").count(), 3);
  await page.locator(".stroke").nth(3).waitFor({ state: "attached" });
  assert.equal(await page.locator(".graph .dot.turning").count(), 1);
  await assertAccessible(page);

  await page.locator(".graph").tap({ position: { x: 2, y: 20 } });
  await noteSays(page, "Step through the turns");
  await press(page, "Next mistake");
  await page.getByRole("button", { name: /^Better/ }).waitFor();
  await press(page, "Analysis");
  await page.locator(".tree .variation").first().waitFor();
  await page
    .locator(".tree .remark", { hasText: /^To Red: / })
    .first()
    .waitFor();
});

test("the answer that a reason names is a picture, plays out, and goes into the analysis", async () => {
  const page = await app.open("review?game=soccer&after=0+0+0+0");
  await noteSays(page, "This lets them score with");
  await page
    .locator(".note")
    .getByRole("img", { name: /^from 4\/9(, to \d\/10)+, to \d\/11$/ })
    .waitFor();
  assert.doesNotMatch(await page.locator(".note > span").innerText(), /\d/);
  await press(page, /^Answer/);
  await page.locator(".stroke").nth(5).waitFor({ state: "attached" });
  await press(page, "Analysis");
  await page.locator(".tree .remark .turn svg").first().waitFor();
  await page.locator(".tree .variation button", { hasText: /^5 / }).waitFor();

  await press(page, "Menu and settings");
  await page.getByLabel("Write turns out beside their pictures").check();
  assert.match(await page.locator(".note > span").innerText(), /score with\s+\d+/);
});

test("trying again refuses the mistake and takes any good turn", async () => {
  const page = await app.open("review?game=amazons:board=3*x/4*/5/5/1o3&after=b1-a1/a2", DESKTOP);
  await page.getByRole("button", { name: /^Better/ }).waitFor();
  await press(page, "Try again");
  await noteSays(page, "Mistake 1 of 1");
  await assertAccessible(page);
  await tapSteps(page, "b1 a1 a2");
  await noteSays(page, /Mistake|Blunder/);
  await press(page, "Try again");
  await tapSteps(page, "b1 d1 d4");
  await noteSays(page, "Much better!");
  await press(page, "Go on");
  await noteSays(page, "Found without help: 1 of 1.");
  await press(page, "Back to the review");
  await press(page, "Try again");
  await followHint(page, "Show me");
  await press(page, "Go on");
  await noteSays(page, "Found without help: 0 of 1.");
});

test("a game without hints cannot be reviewed while it goes on", async () => {
  const { id } = await app.server.game(GAME, "0", { hints: false });
  const page = await app.open(`review/${id}`);
  await page.getByText("Hints are switched off").waitFor();
});

test("a player who resigned while ahead is told so, and no turn is blamed for it", async () => {
  const { id, token, path } = await app.server.game("soccer", "0 0 0 0");
  await app.server.call(`api/games/${id}/resign`, { seat: 1 }, token);
  const page = await app.open(path);
  await press(page, "Review");
  await noteSays(page, /Red wins.*resigned while ahead/);
  assert.equal(await page.locator(".graph .dot.turning").count(), 0);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, DESKTOP, noteSays, press, useApp } from "./support/app.js";
import { drag, onScreen, tapSteps, touch } from "./support/board.js";

const app = useApp();

async function tap(page, ...points) {
  for (const point of points) await touch(page, await onScreen(page, point));
}

test("a soccer drawing traced in any order becomes a game, or says what is wrong", async () => {
  const page = await app.open("editor?game=soccer");
  await tap(page, [5, 5], [4, 5]);
  await noteSays(page, "must start on the centre (4/5)");
  await tap(page, [4, 6], [5, 5]);
  await noteSays(page, "where the ball must bounce");
  await tap(page, [6, 4], [2, 2], [3, 2]);
  await noteSays(page, "not joined to the centre (2/9 and 3/9)");
  assert.equal(await page.locator(".sketch.ring").count(), 2);
  await assertAccessible(page);

  await page.getByRole("radio", { name: "Rubber" }).check();
  await tap(page, [2, 2], [3, 2]);
  await noteSays(page, "too many ends");
  await page.reload();
  await noteSays(page, "too many ends");
  await tap(page, [4, 6], [3, 7], [3, 7]);
  await noteSays(page, "too many ends");
  await press(page, "Undo");
  await page.getByRole("radio", { name: "Rubber" }).check();
  await tap(page, [5, 5], [4, 6]);
  await noteSays(page, /Red to play.*a game of 3 turns/);
  await press(page, "Who wins?");
  await noteSays(page, "The computer gives");
  assert.match(page.url(), /analysis\?game=soccer&after=0\+2\+1/);
});

test("a quick drag draws every segment, and the game goes on against the computer", async () => {
  const page = await app.open("editor?game=soccer:size=6x8", DESKTOP);
  await drag(page, [3, 5], [3, 3], [5, 5]);
  await noteSays(page, /Blue to play.*a game of 4 turns/);
  await press(page, "Play on");
  await press(page.locator("dialog"), "Play");
  await page.getByText("You play Blue").waitFor();
  await tapSteps(page, "5/3");
  await page.locator(".tree button", { hasText: /^6 / }).waitFor();
});

test("after goals at both ends, the players say whose turn it is", async () => {
  const page = await app.open("editor?game=soccer:size=4x4,goals=2&after=0+0+0+4+4+4");
  await noteSays(page, "in which order the goals came");
  await press(page, "Who wins?");
  await press(page, "Red to play (1–1)");
  await noteSays(page, "Red to play (1–1)");
});

test("an Amazons position is shaded in, by pointer or keyboard, and solved", async () => {
  const page = await app.open("editor?game=amazons", DESKTOP);
  await press(page, "Board");
  await page.getByLabel("Width").selectOption("4");
  await page.getByLabel("Height").selectOption("4");
  await press(page, "Done");
  await page.locator(".label").nth(8).waitFor({ state: "detached" });
  await press(page, "Clear");
  await noteSays(page, "Put down a piece for Blue");
  await drag(page, [1.5, 0.5], [1.5, 3.5]);
  await page.getByRole("radio", { name: "Blue" }).check();
  await tap(page, [3.5, 3.5]);
  await noteSays(page, "Put down a piece for Red");
  await page.getByRole("radio", { name: "Red" }).check();
  await page.getByRole("application").focus();
  for (const key of ["ArrowLeft", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await page.getByLabel("To play").selectOption("Red");
  await noteSays(page, "Red to play");
  await assertAccessible(page);
  await press(page, "Who wins?");
  await noteSays(page, "Proved: with best play, Blue wins.");
  assert.equal(new URL(page.url()).searchParams.get("game"), "amazons:board=1*2/1*2/x*2/1*1o,turn=x");
});

test("a kept copy that is damaged is dropped", async () => {
  const page = await app.open("");
  const kept = { origin: "editor?game=soccer", copy: { game: "soccer", marks: [null] } };
  await page.evaluate((kept) => localStorage.setItem("quadrille.v1.editor", JSON.stringify(kept)), kept);
  await page.goto("./editor?game=soccer");
  await noteSays(page, "Trace your drawing");
});

test("the route refuses what is no soccer drawing", async () => {
  await assert.rejects(app.server.call("api/drawing", { game: "amazons", segments: [] }), /422.*bad-game/);
  await assert.rejects(app.server.call("api/drawing", { game: "soccer", segments: [[[4, 5.5], [4]]] }), /400/);
});

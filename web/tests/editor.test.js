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
  await press(page, "↑ Top");
  await noteSays(page, "The computer gives");
  assert.match(page.url(), /analysis\?game=soccer&after=0\+2\+1/);
});

test("a quick drag draws every segment, and the game goes on against the computer", async () => {
  const page = await app.open("editor?game=soccer:size=6x8", DESKTOP);
  await drag(page, [3, 5], [3, 3], [5, 5]);
  await noteSays(page, /Blue to play.*a game of 4 turns/);
  await press(page, "Play on");
  await press(page, "↑ Top");
  await press(page.locator("dialog"), "Play");
  await page.getByText("You play Blue").waitFor();
  await tapSteps(page, "5/3");
  await page.locator(".tree button", { hasText: /^6 / }).waitFor();
});

/** The turns `0 2 54`, and the same drawing from its other end, with the triangle the other way round. */
const PLAYED = [
  [4, 6],
  [4, 5],
  [5, 5],
  [4, 6],
  [4, 7],
];
const BACKWARDS = [
  [4, 7],
  [4, 6],
  [4, 5],
  [5, 5],
  [4, 6],
];

const queryOf = (page) => Object.fromEntries(new URL(page.url()).searchParams);

/** Opens the review, and gives the plies that the server judged for it. */
async function reviewedPlies(page, open = () => press(page, "Review")) {
  const [response] = await Promise.all([page.waitForResponse("**/api/review"), open()]);
  return (await response.json()).turns.map(({ ply }) => ply);
}

test("a game traced in the order of play is reviewed as played, toward the goal and by the names given", async () => {
  const page = await app.open("editor?game=soccer:line=1/1-2/1", DESKTOP);
  await drag(page, ...PLAYED);
  await noteSays(page, "a game of 3 turns. Their order is kept");
  await press(page, "Who wins?");
  await page.getByLabel("Who kicked off?").fill("Ada");
  await page.getByLabel("Against whom?").fill("Béla");
  await assertAccessible(page);
  await press(page, "↓ Bottom");
  await noteSays(page, "Béla to play");
  const { game, after, guessed } = queryOf(page);
  assert.deepEqual([game, after, guessed], ["soccer:line=7/9-6/9", "4 6 10", undefined]);
  const ball = await page.locator(".surface .ball").boundingBox();
  const [, onPaper] = await onScreen(page, PLAYED.at(-1));
  assert.ok(ball.y < onPaper && onPaper < ball.y + ball.height, "the board lies as the paper does");
  assert.equal((await reviewedPlies(page))[0], 0);
});

test("a segment that was skipped and added later takes its place in the order", async () => {
  const page = await app.open("editor?game=soccer", DESKTOP);
  await drag(page, ...PLAYED.slice(0, 2));
  await drag(page, ...PLAYED.slice(2));
  await noteSays(page, "too many ends");
  await drag(page, ...PLAYED.slice(1, 3));
  await noteSays(page, "Their order is kept");
  await press(page, "Kick-off");
  await page.getByLabel("I traced it in the order of play").uncheck();
  await press(page, "↑ Top");
  await noteSays(page, "Their order is a guess");
});

test("guessed turns are never reviewed, by any way, but those played after them are", async () => {
  const page = await app.open("editor?game=soccer", DESKTOP);
  await drag(page, ...BACKWARDS);
  await noteSays(page, "Their order is a guess");
  await press(page, "Who wins?");
  await press(page, "↑ Top");
  await noteSays(page, "The computer gives");
  assert.deepEqual(await reviewedPlies(page), []);
  await noteSays(page, "is a guess, so they are not reviewed");

  await press(page.locator(".tools"), "Analysis");
  await tapSteps(page, "4/3");
  await page.waitForURL(/after=\d+\+\d+\+\d+\+4/);
  const analysis = page.url();
  assert.deepEqual(await reviewedPlies(page), [3]);

  const fromMenu = async (name) => {
    await page.goto(analysis);
    await noteSays(page, "The computer gives");
    await press(page, "More");
    await press(page.locator("dialog"), name);
  };
  assert.deepEqual(await reviewedPlies(page, () => fromMenu("Print")), [3]);
  await fromMenu("Edit this position");
  await noteSays(page, "Their order is a guess");
  await fromMenu("Link to this position");
  const linked = await app.open((await page.locator("dialog input").inputValue()).replace(/^http:..[^/]+./, ""));
  await noteSays(linked, "The computer gives");
  assert.deepEqual(await reviewedPlies(linked), [3]);

  await fromMenu("Export the record");
  const text = await page.locator("textarea.record").inputValue();
  const elsewhere = await app.open("analysis");
  await elsewhere.locator("textarea").fill(text);
  await press(elsewhere, "Read it");
  await noteSays(elsewhere, "The computer gives");
  // It opens at the end of the drawing: what was played on from there is a variation.
  assert.deepEqual(await reviewedPlies(elsewhere), []);
  await noteSays(elsewhere, "is a guess, so they are not reviewed");
});

test("whatever removes a drawing can be undone, even after a reload or another drawing", async () => {
  const page = await app.open("editor?game=soccer", DESKTOP);
  const whole = () => noteSays(page, "a game of 3 turns");
  const takeBack = () => press(page.locator(".toast"), "Undo").then(whole);
  await drag(page, ...PLAYED);
  await whole();
  await press(page, "Clear");
  await noteSays(page, "Trace your drawing");
  await takeBack();

  await press(page, "Board");
  await page.getByLabel("Width", { exact: true }).selectOption("6");
  await noteSays(page, "Trace your drawing");
  await press(page, "Done");
  await takeBack();

  await press(page, "Clear");
  await page.goto("./editor?game=amazons");
  await press(page, "Clear");
  await page.goto("./editor?game=soccer");
  await press(page, "Undo");
  await whole();
  await page.reload();
  await press(page, "Undo");
  await noteSays(page, "Trace your drawing");
  await takeBack();
});

test("after goals at both ends in an unknown order, the players say whose turn it is", async () => {
  const page = await app.open("editor?game=soccer:size=4x4,goals=2", DESKTOP);
  await drag(page, [2, 0], [2, 6]);
  await noteSays(page, "in which order the goals came");
  await press(page, "Who wins?");
  await press(page, "↑ Top");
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
  assert.equal(queryOf(page).after, undefined, "no turns are invented");
});

test("the first release's copy is taken up, and one that is damaged is dropped", async () => {
  const page = await app.open("");
  const openWith = async (mark) => {
    const kept = { origin: "editor?game=soccer", copy: { game: "soccer", marks: [mark], mover: 1 } };
    await page.evaluate((kept) => localStorage.setItem("quadrille.v1.editor", JSON.stringify(kept)), kept);
    await page.goto("./editor?game=soccer");
  };
  await openWith({ kind: "stroke", from: [4, 6], to: [4, 5], seat: 0 });
  await noteSays(page, "a game of 1 turn");
  await openWith(null);
  await noteSays(page, "Trace your drawing");
});

test("the route refuses what is no soccer drawing", async () => {
  await assert.rejects(app.server.call("api/drawing", { game: "amazons", segments: [] }), /422.*bad-game/);
  await assert.rejects(app.server.call("api/drawing", { game: "soccer", segments: [[[4, 5.5], [4]]] }), /400/);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, noteSays, PHONE, press, useApp } from "./support/app.js";
import { misfits } from "./support/fit.js";
import { tapTurn } from "./support/study.js";
import { legalTurns } from "./support/turns.js";

const app = useApp();

function unlessBusy(error) {
  assert.match(error.message, /: 503 /);
}

/** The easiest puzzle with a first turn, other than its solution's, that gets the wanted judgement. */
async function puzzleWith(game, wanted) {
  const { puzzles } = await app.server.call("api/puzzles");
  for (const { id } of puzzles.filter((puzzle) => puzzle.game === game)) {
    const puzzle = await app.server.call(`api/puzzles/${id}`);
    const { steps } = await app.server.call("api/position", { game: puzzle.game, turns: puzzle.after });
    for (const { turn } of legalTurns(steps).filter(({ turn, warning }) => !warning && turn !== puzzle.solution[0])) {
      const judged = await app.server.call("api/puzzles/judge", { id, turns: [turn] }).catch(unlessBusy);
      if (judged && wanted(judged)) return { ...puzzle, turn, judged };
    }
  }
  assert.fail(`no such ${game} puzzle`);
}

/** Plays the turn, and gives the page the server's earlier judgement: asked again on a busy machine, it may prove less. */
async function attempt(page, { id, game, after, turn, judged }) {
  await page.route("**/api/puzzles/judge*", (route) => route.fulfill({ json: judged }), { times: 1 });
  const asked = page.waitForRequest("**/api/puzzles/judge*");
  await tapTurn(page, app.server, { game, turns: after }, turn);
  assert.deepEqual((await asked).postDataJSON(), { id, turns: [turn] });
}

async function playSolution(page, { game, after, solution }) {
  for (let ply = 0; ply < solution.length; ply += 2) {
    await tapTurn(page, app.server, { game, turns: [...after, ...solution.slice(0, ply)] }, solution[ply]);
  }
}

test("a wrong turn is refuted on the board, and the solution counts on this device", async () => {
  const puzzle = await puzzleWith("soccer", ({ refutation }) => refutation.length > 0);
  const { id, after, turn, judged } = puzzle;
  const page = await app.open(`puzzles/${id}`);
  await assertAccessible(page);
  await attempt(page, puzzle);
  assert.equal(judged.verdict, "wrong");
  await noteSays(page, judged.reason.text);
  const strokes = [...after, turn, ...judged.refutation].join("").length;
  await page
    .locator(".stroke")
    .nth(strokes - 1)
    .waitFor({ state: "attached" });
  await press(page, "Try again");
  await playSolution(page, puzzle);
  await noteSays(page, "Solved!");
  await page.getByText("Rating 600 −100").waitFor();
  await press(page, "Next puzzle");
  await page.waitForURL((url) => !url.pathname.endsWith(id));
  await page.goto("./puzzles");
  await page.getByText(/^Solved: 1 of/).waitFor();
  await assertAccessible(page);
});

test("a winning turn that is not the solution's is accepted", async () => {
  const puzzle = await puzzleWith("amazons", ({ verdict }) => ["right", "solved"].includes(verdict));
  const page = await app.open(`puzzles/${puzzle.id}`);
  await attempt(page, puzzle);
  await noteSays(page, puzzle.judged.reason.text);
});

test("a win that takes too long is called that, and the pupil tries again", async () => {
  const puzzle = await app.server.call("api/puzzles/soccer-201");
  const page = await app.open("puzzles/soccer-201");
  await tapTurn(page, app.server, { game: puzzle.game, turns: puzzle.after }, "1");
  await noteSays(page, `This does not do it in ${puzzle.task.args.count} turns.`);
  await press(page, "Try again");
  await playSolution(page, puzzle);
  await noteSays(page, "Solved!");
});

test("a puzzle with the paper rule says so", async () => {
  const page = await app.open("puzzles/amazons-301");
  await page.getByText("Paper game: shade the square left, too").waitFor();
});

test("the daily puzzle follows the device's calendar, and a solution that was shown does not count", async () => {
  const page = await app.open("");
  await page.clock.setFixedTime(new Date(2027, 0, 31, 23, 30));
  await page.goto("./puzzles");
  await press(page, /Today's puzzle/);
  await page.waitForURL(`**/puzzles/${(await app.server.call("api/puzzles/soccer-2027-01-31-grade1")).id}`);
  await press(page, "Hint");
  await page.locator(".sketch.hint").waitFor({ state: "attached" });
  await press(page, "Solution");
  await noteSays(page, "That is how it goes");
  await press(page.locator(".tools"), "Puzzles");
  await page
    .getByText(/^Solved: 0 of/)
    .first()
    .waitFor();
});

/** Solves the puzzle that is open, by its main line. */
async function solveOpen(page) {
  await page.locator(".target").first().waitFor();
  const puzzle = await app.server.call(`api${new URL(page.url()).pathname}`);
  await playSolution(page, puzzle);
  await page.locator(".note.result").waitFor();
  return puzzle;
}

const offers = (page) => page.locator(".offers").first();
const dailyLink = (page) => offers(page).getByRole("link").last().getAttribute("href");

test("a newcomer gets easy puzzles, a miss comes back the next day, and today's puzzle stays", async () => {
  const page = await app.open("rules", { ...PHONE, viewport: { width: 360, height: 640 } });
  await page.clock.setFixedTime(new Date(2027, 0, 31, 15));
  await page.goto("./puzzles");
  const daily = await dailyLink(page);
  const lowest = await page.locator(".offers .card").last().boundingBox();
  assert.ok(lowest.y + lowest.height <= 640);
  await press(page, /Your next puzzle/);
  const first = await solveOpen(page);
  assert.ok(first.easy);
  await page.getByText("Rating 748 +48").waitFor();
  assert.deepEqual(await misfits(page), []);
  await page.reload();
  await solveOpen(page);
  await page.getByText("Rating 748 +0").waitFor();

  await press(page, "Next puzzle");
  await press(page, "Skip");
  await press(page, "Hint");
  await page.getByText("Rating 648 −100").waitFor();
  const missed = page.url();
  await page.goto("./puzzles");
  await offers(page).getByText("Your next puzzle").waitFor();
  assert.equal(await dailyLink(page), daily);

  await page.clock.setFixedTime(new Date(2027, 1, 1, 8));
  await page.reload();
  await press(page, /Second chance/);
  await page.waitForURL(missed);
});

test("results from before there were tries set the rating, and the grade changes only overnight", async () => {
  const { puzzles } = await app.server.call("api/puzzles");
  const solved = puzzles.filter(({ game, difficulty }) => game === "soccer" && difficulty === 4).slice(0, 8);
  const page = await app.open("rules");
  await page.clock.setFixedTime(new Date(2027, 0, 31, 15));
  const store = (items) =>
    page.evaluate(async (items) => {
      const { remember } = await import(new URL("lib/storage.js", document.baseURI));
      for (const item of items) remember(...item);
    }, items);
  const grades = async () => {
    await page.goto("./puzzles");
    await offers(page).waitFor();
    return (await offers(page).locator(".aside").allTextContents()).map((text) => Number(text.match(/\d/)[0]));
  };
  await store([["puzzles/soccer-1", "helped"]]);
  await page.goto("./puzzles/soccer-1");
  await solveOpen(page);
  await page.getByText("Rating 679 +0").waitFor();

  const at = new Date(2027, 0, 31, 14).getTime();
  await store(solved.map(({ id }) => [`tries/${id}.x`, { puzzle: id, at, solved: true }]));
  const [next, daily] = await grades();
  assert.ok(next >= 3 && daily === 1, `${[next, daily]}`);
  await page.clock.setFixedTime(new Date(2027, 1, 1, 8));
  assert.deepEqual(await grades(), [next, next]);
});

test("a list of puzzles is gone through, and leads back to its page but never out of the app", async () => {
  const page = await app.open("puzzles/soccer-301?list=soccer-301+amazons-601&back=rules");
  await page.getByText("1 of 2").waitFor();
  await solveOpen(page);
  await press(page, "Next puzzle");
  await page.getByText("2 of 2").waitFor();
  await press(page, "Skip");
  await page.waitForURL("**/rules");
  await page.goto("./puzzles/soccer-301?list=soccer-301&back=//elsewhere.test");
  await press(page, "List");
  await page.waitForURL("**/puzzles");
});

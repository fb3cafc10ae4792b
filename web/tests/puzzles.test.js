import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, noteSays, press, useApp } from "./support/app.js";
import { tapTurn } from "./support/study.js";
import { legalTurns } from "./support/turns.js";

const app = useApp();

/** The easiest puzzle with a first turn, other than its solution's, that gets the wanted judgement. */
async function puzzleWith(game, wanted) {
  const { puzzles } = await app.server.call("api/puzzles");
  const own = puzzles.filter((puzzle) => puzzle.game === game);
  for (const { id } of own.toSorted((a, b) => a.difficulty - b.difficulty)) {
    const puzzle = await app.server.call(`api/puzzles/${id}`);
    const { steps } = await app.server.call("api/position", { game: puzzle.game, turns: puzzle.after });
    for (const { turn } of legalTurns(steps).filter(({ turn, warning }) => !warning && turn !== puzzle.solution[0])) {
      const judged = await app.server.call("api/puzzles/judge", { id, turns: [turn] });
      if (wanted(judged)) return { ...puzzle, turn, judged };
    }
  }
  assert.fail(`no such ${game} puzzle`);
}

async function playSolution(page, { game, after, solution }) {
  for (let ply = 0; ply < solution.length; ply += 2) {
    await tapTurn(page, app.server, { game, turns: [...after, ...solution.slice(0, ply)] }, solution[ply]);
  }
}

test("a wrong turn is refuted on the board, and the solution counts on this device", async () => {
  const puzzle = await puzzleWith("soccer", ({ refutation }) => refutation.length > 0);
  const { id, game, after, turn, judged } = puzzle;
  const page = await app.open(`puzzles/${id}`);
  await assertAccessible(page);
  await tapTurn(page, app.server, { game, turns: after }, turn);
  await noteSays(page, judged.reason.text);
  const strokes = [...after, turn, ...judged.refutation].join("").length;
  await page
    .locator(".stroke")
    .nth(strokes - 1)
    .waitFor({ state: "attached" });
  await press(page, "Try again");
  await playSolution(page, puzzle);
  await noteSays(page, "Solved!");
  await press(page, "Next puzzle");
  await page.waitForURL((url) => !url.pathname.endsWith(id));
  await page.goto("./puzzles");
  await page.getByText(/^Solved: 1 of/).waitFor();
  await assertAccessible(page);
});

test("a winning turn that is not the solution's is accepted", async () => {
  const { id, game, after, turn, judged } = await puzzleWith("amazons", ({ verdict }) =>
    ["right", "solved"].includes(verdict),
  );
  const page = await app.open(`puzzles/${id}`);
  await tapTurn(page, app.server, { game, turns: after }, turn);
  await noteSays(page, judged.reason.text);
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
  await page.waitForURL(`**/puzzles/${(await app.server.call("api/puzzles/soccer-2027-01-31")).id}`);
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

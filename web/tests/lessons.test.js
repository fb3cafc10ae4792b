import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, noteSays, press, useApp } from "./support/app.js";
import { tapSteps } from "./support/board.js";
import { COURSES, FIRST_RELEASE, WORDS } from "./support/lessons.js";
import { SLOW } from "./support/slow.js";
import { followHint, tapTurn } from "./support/study.js";
import { legalTurns } from "./support/turns.js";

const app = useApp();

for (const [game, [basics]] of Object.entries(COURSES)) {
  test(`a child who follows the hints goes from nothing to a first win at ${game}`, SLOW, async () => {
    const page = await app.open(`lessons?game=${game}`);
    await press(page, new RegExp(WORDS[`lesson.${basics.name}.title`]));
    for (const step of basics.steps) {
      await page.getByRole("heading", { name: WORDS[`lesson.${step.name}.title`] }).waitFor();
      do {
        await followHint(page);
        await page.locator(".note.result, .target").first().waitFor();
      } while ((await page.locator(".note.result").count()) === 0);
      if (!step.level) await press(page, "Go on");
    }
    await noteSays(page, "You win!");
    await assertAccessible(page);
    await page.goto("./lessons");
    await page.getByRole("link", { name: /Done!/ }).waitFor();
    await assertAccessible(page);
  });
}

test("a wrong turn is shown its answer, any right one is taken, and the lesson resumes", async () => {
  const page = await app.open("lessons/soccer/soccer-defence");
  await tapSteps(page, "3/0");
  await noteSays(page, "Red can still score");
  await page.locator('.ball[transform$=",10)"]').waitFor();
  await press(page, "Try again");
  await tapSteps(page, "2/0 1/1");
  await noteSays(page, "Well done!");
  await page.goto("./lessons/soccer/soccer-defence");
  await page.getByRole("heading", { name: "Use up the way in" }).waitFor();
});

test("missing the ring is not enough", async () => {
  const page = await app.open("lessons/amazons/amazons-basics?step=2");
  await tapSteps(page, "a1 c1 c4");
  await noteSays(page, "missed the green ring");
  await press(page, "Try again");
  await tapSteps(page, "a1 a5 c5");
  await noteSays(page, "Well done!");
});

test("a turn that leaves Red a safe answer does not set up a goal", async () => {
  const { game, after, solutions } = COURSES.soccer.find(({ name }) => name === "soccer-threats").steps[0];
  const turns = after.split(" ");
  const { steps } = await app.server.call("api/position", { game, turns });
  const idle = legalTurns(steps).find(({ turn, warning }) => !warning && !solutions.includes(turn));
  const page = await app.open("lessons/soccer/soccer-threats");
  await tapTurn(page, app.server, { game, turns }, idle.turn);
  await noteSays(page, "Red still has a turn that gives you no goal");
  await press(page, "Try again");
  await followHint(page);
  await noteSays(page, "Now score!");
  await page.locator(".target").first().waitFor();
  await followHint(page);
  await noteSays(page, "You win!");
});

test("what the first release stored counts in the longer course, which goes on from there", async () => {
  const page = await app.open("rules");
  const steps = ["amazons/amazons-basics", "amazons/amazons-filling"].flatMap((it) => FIRST_RELEASE[it].split(" "));
  await page.evaluate((steps) => localStorage.setItem("quadrille.v1.lessons", JSON.stringify(steps)), steps);
  await page.goto("./lessons");
  await page.getByText(`Lessons done: 1 of ${COURSES.amazons.length}`).waitFor();
  await page.getByText(`Steps done: ${steps.length} of `).waitFor();
  await page.getByRole("link", { name: /Use every square.*Steps done: 2 of 3/ }).waitFor();
  await press(page, "Next: Use every square");
  await page.getByRole("heading", { name: "Not one to spare" }).waitFor();
});

test("a wasted square is counted, and the game is played out to show the loss", async () => {
  const page = await app.open("lessons/amazons/amazons-filling?step=2");
  await tapSteps(page, "b2 c2 b2");
  await noteSays(page, "Turns left: you 1, Red 2");
  // Ten squares were blocked before these four turns.
  await page.locator(".drawing .shade").nth(13).waitFor();
  assert.equal(await page.locator(".dots .done").count(), 0);
});

test("a question and a count are shown on the board, and finished homework leads back", async () => {
  const page = await app.open("lessons/amazons/amazons-mobility?step=2&homework=club/abc");
  const dots = (count) => page.waitForFunction((count) => document.querySelectorAll(".reach").length === count, count);
  await tapSteps(page, "a2 b3 b4");
  await noteSays(page, "Red still has 7");
  await dots(7);
  await press(page, "Try again");
  for (const turn of ["a2 b3 c2", "a1 b2 c2", "e4 e2 d1"]) {
    await tapSteps(page, turn);
    await press(page, "Go on");
  }
  await press(page, "12");
  await noteSays(page, "count again");
  await dots(11);
  await press(page, "Try again");
  await dots(0);
  await assertAccessible(page);
  await press(page, "11");
  assert.match(await page.getByRole("link", { name: "Homework" }).getAttribute("href"), /club\/abc$/);

  await page.goto("./lessons/amazons/amazons-mobility?step=2&homework=//elsewhere.test");
  await page.locator(".tools").getByRole("link", { name: "Lessons" }).waitFor();
});

import { test } from "node:test";
import { assertAccessible, noteSays, press, useApp } from "./support/app.js";
import { tapSteps } from "./support/board.js";
import { COURSES, WORDS } from "./support/lessons.js";
import { followHint, tapTurn } from "./support/study.js";
import { legalTurns } from "./support/turns.js";

const app = useApp();

for (const [game, [basics]] of Object.entries(COURSES)) {
  test(`a child who follows the hints goes from nothing to a first win at ${game}`, async () => {
    const page = await app.open("lessons");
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
  const { game, after, solutions } = COURSES.soccer.at(-1).steps[0];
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

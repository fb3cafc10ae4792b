/** Nothing that was written in an analysis is lost. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, noteSays, press, useApp } from "./support/app.js";
import { tapSteps } from "./support/board.js";
import { exportedJson } from "./support/study.js";

const app = useApp();

const RECORD = `[Game "soccer"]
[White "Ala"]
[Black "Ola"]
[Result "1-0"]

1. 0 2 {Too slow} (1... 1 {Bolder} 2. 2) 2. 0 1-0`;

async function openRecord(text = RECORD) {
  const page = await app.open("analysis", DESKTOP);
  await page.evaluate(() => localStorage.setItem("quadrille.v1.analysis", '{"advising":false}'));
  await page.getByLabel("Paste a game here").fill(text);
  await press(page, "Read it");
  await page.locator(".tree [aria-current]").waitFor();
  return page;
}

async function secondTab(page) {
  const other = await page.context().newPage();
  await other.goto(page.url());
  await other.locator(".tree [aria-current]").waitFor();
  return other;
}

const goTo = (page, turn) =>
  page
    .locator(".tree button", { hasText: new RegExp(`^${turn}$`) })
    .first()
    .click();
const remark = (page, text) => page.locator(".tree .remark", { hasText: text });

async function choose(page, item) {
  await press(page, "More");
  await press(page, item);
}

async function write(page, text) {
  await press(page, "Comment");
  await page.getByRole("textbox", { name: "Comment" }).fill(text);
}

function keptCount(page) {
  return page.evaluate(async () => (await import("./screens/study/shelf.js")).studies().length);
}

test("two tabs keep each other's comments and turns, even on one turn", async () => {
  const one = await openRecord();
  const other = await secondTab(one);
  await write(other, "From the other tab");
  await write(one, "From one tab");
  await press(one, "Save");
  await remark(other, "From one tab").waitFor();
  await press(other, "Save");
  await goTo(other, "1 0");
  await tapSteps(other, "3/7");
  await one.locator(".variation", { hasText: "2 7" }).waitFor();
  await one.reload();
  await noteSays(one, /From one tab\s+From the other tab/);
  assert.equal(await keptCount(one), 1);
});

test("changes that cross on their way between tabs are both kept", async () => {
  const one = await openRecord();
  await goTo(one, "1 0");
  await write(one, "Now it is an analysis");
  await press(one, "Save");
  await goTo(one, "3 0");
  const other = await secondTab(one);
  const [name, before] = await one.evaluate(() => Object.entries(localStorage).find(([key]) => /studies/.test(key)));
  await one.clock.install();
  await write(one, "Crossed");
  await one.clock.pauseAt(Date.now() + 60_000);
  await one.getByRole("button", { name: "Save" }).dispatchEvent("click");
  await remark(other, "Crossed").waitFor();
  // What the other tab would write if it had not heard yet.
  await other.evaluate((item) => localStorage.setItem(...item), [name, before.replace("Too slow", "Far too slow")]);
  await Promise.all([remark(other, "Far too slow").waitFor(), remark(one, "Far too slow").waitFor()]);
  await Promise.all([remark(other, "Crossed").waitFor(), remark(one, "Crossed").waitFor()]);
});

test("turns after a game's last are a variation, through a reload and an export", async () => {
  const page = await openRecord();
  await tapSteps(page, "5/8");
  await tapSteps(page, "5/9");
  await page.waitForURL(/after=0\+2\+0\+0\+0&/);
  await page.reload();
  await page.locator(".variation", { hasText: "4 05 0" }).waitFor();
  const record = await exportedJson(page);
  assert.deepEqual([record.turns, record.result], [["0", "2", "0"], "1-0"]);
  assert.deepEqual(record.annotations.at(-1).variations[0].turns, ["0", "0", "0"]);
  await page.keyboard.press("Home");
  await page.keyboard.press("End");
  await page.locator(".tree > [aria-current]", { hasText: "3 0" }).waitFor();

  const again = await openRecord(JSON.stringify(record));
  await again.locator(".variation", { hasText: /^4 05 0$/ }).waitFor();
  assert.deepEqual(await exportedJson(again), record);
});

test("on a new board the turns are the main line", async () => {
  const page = await app.open("analysis?game=soccer");
  await tapSteps(page, "4/6");
  await page.waitForURL(/after=0&study=/);
  await page.reload();
  await tapSteps(page, "4/7");
  await page.locator(".tree > [aria-current]", { hasText: "2 0" }).waitFor();
});

test("the result outlasts a promotion and a reload, and the game can be put back as it was", async () => {
  const page = await openRecord(RECORD.replace('[Result "1-0"]', '[Result "1-0"]\n[Unfinished "5"]'));
  const before = await exportedJson(page);
  assert.equal(before.unfinished, "5");
  await goTo(page, "2 1");
  await choose(page, "Make this the main line");
  await page.waitForURL(/after=0\+1&/);
  await page.reload();
  await page.getByRole("heading", { name: "Ala – Ola · As played: 1-0" }).waitFor();
  const promoted = await exportedJson(page);
  assert.deepEqual([promoted.turns, promoted.result, promoted.reason], [["0", "1", "2"], "*", null]);
  assert.equal(promoted.annotations[0].variations[0].annotations.at(-1).comment, "As played: 1-0");
  await goTo(page, "2 2");
  await choose(page, "Make this the main line");
  assert.deepEqual(await exportedJson(page), before);
});

test("a promoted line that the other player wins is exported with the board's result", async () => {
  const page = await openRecord('[Game "soccer:size=4x4"]\n[Result "1-0"]\n\n1. 0 (1. 4 4 2. 4) 1-0');
  await goTo(page, "3 4");
  await choose(page, "Make this the main line");
  assert.equal((await exportedJson(page)).result, "0-1");
});

test("a review from a variation goes back to the same analysis, with every comment", async () => {
  const page = await openRecord('[Game "soccer:size=4x6"]\n\n1. 0 {First} 2 {Main} (1... 0 {Aside} 2. 0 0) *');
  await goTo(page, "2 0");
  await press(page, "Review");
  await page.getByRole("button", { name: /^Better/ }).waitFor();
  await press(page.locator(".tools"), "Analysis");
  for (const text of ["First", "Main", "Aside", "To Red:"]) await remark(page, text).first().waitFor();
  assert.deepEqual((await exportedJson(page)).turns, ["0", "2"]);
  assert.equal(await keptCount(page), 1);
});

test("deleted turns come back with their comments and in their place", async () => {
  const page = await openRecord();
  const before = await exportedJson(page);
  await goTo(page, "2 1");
  await choose(page, "Delete from this turn on");
  await remark(page, "Bolder").waitFor({ state: "detached" });
  await press(page, "Undo");
  assert.deepEqual(await exportedJson(page), before);

  for (const turn of ["2 2", "1 0"]) {
    await goTo(page, turn);
    await choose(page, "Delete from this turn on");
    assert.deepEqual((await exportedJson(page)).turns, turn === "2 2" ? ["0"] : []);
  }
  await choose(page, "Bring the deleted turns back");
  await choose(page, "Bring the deleted turns back");
  await page.reload();
  assert.deepEqual(await exportedJson(page), before);
});

test("the comment box keeps its text however it is left, and that can be undone", async () => {
  const page = await openRecord();
  const ways = {
    cross: () => press(page, "Close"),
    escape: () => page.keyboard.press("Escape"),
    outside: () => page.mouse.click(5, 5),
    reload: () => page.reload(),
    back: async () => {
      await page.goBack();
      await press(page, /^Ala – Ola/);
    },
  };
  for (const [way, leave] of Object.entries(ways)) {
    await write(page, `Left by ${way}`);
    await leave();
    await noteSays(page, `Left by ${way}`);
  }
  await write(page, "");
  await press(page, "Save");
  await remark(page, "Left by").waitFor({ state: "detached" });
  await page.getByRole("button", { name: "Undo" }).last().click();
  await noteSays(page, "Left by back");
});

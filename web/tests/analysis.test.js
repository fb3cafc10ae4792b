import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, DESKTOP, noteSays, press, useApp } from "./support/app.js";
import { tapSteps } from "./support/board.js";
import { exportedJson } from "./support/study.js";

const app = useApp();

const RECORD = `[Game "soccer"]
[White "Ala <b>"]
[Black "Łucja"]
[Event "Club night"]
[Result "1-0"]

{Before} 1. 0 2? {Too slow} ({Or} 1... 3 2. 0 (2. 1)) 2. 57 1-0
`;

function drop(page, text) {
  return page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "dropped"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, text);
}

test("variations and comments are made, kept, promoted and deleted", async () => {
  const page = await app.open("analysis?game=soccer&after=0+2", DESKTOP);
  const tree = page.locator(".tree");
  await tree.locator("button", { hasText: "1 0" }).click();
  await tapSteps(page, "5/7");
  await tree.locator(".variation", { hasText: "2 1" }).waitFor();
  await press(page, "Comment");
  await page.getByRole("textbox", { name: "Comment" }).fill("<i>Bolder</i>");
  await page.getByLabel("Mark").selectOption("!");
  await press(page, "Save");
  await noteSays(page, "<i>Bolder</i>");
  await page.waitForURL(/after=0\+1&study=/);
  await page.reload();
  await noteSays(page, "<i>Bolder</i>");
  await page.locator(".candidates li").nth(2).waitFor();
  await assertAccessible(page);

  await press(page, "More");
  await press(page, "Make this the main line");
  await tree.locator(".variation", { hasText: "2 2" }).waitFor();
  await page.keyboard.press("ArrowDown");
  await tree.locator(".variation [aria-current]").waitFor();
  await press(page, "More");
  await press(page, "Delete from this turn on");
  await tree.locator(".variation").waitFor({ state: "detached" });

  await page.keyboard.press("End");
  await press(page, "More");
  await press(page, "Link to this position");
  assert.match(await page.getByRole("textbox").inputValue(), /analysis\?game=soccer&after=0\+1$/);
});

test("the three best turns are drawn, and proofs do not look like estimates", async () => {
  const page = await app.open("analysis?game=amazons");
  await page.locator(".sketch.estimate").nth(2).waitFor({ state: "attached" });
  await noteSays(page, /about \d+%/);
  await press(page, "More");
  await page.locator("dialog .icon-shade").click();
  await page.locator(".territory").first().waitFor();
  await press(page, "Computer");
  assert.equal(await page.locator(".sketch.candidate").count(), 0);

  await page.goto("./analysis?game=soccer:size=6x8&after=0+1+0+6");
  await press(page, "Computer");
  await noteSays(page, "Proved: with best play, Blue wins.");
  assert.ok((await page.locator(".sketch.proved.win").count()) > 0);
  await press(page, "More");
  await page.locator("dialog .icon-shade").click();
  await page.locator(".threat").first().waitFor();
  await assertAccessible(page);
  await page.locator("button.candidate.proved").first().click();
  await noteSays(page, "Blue wins!");
});

test("a pasted record loses nothing on its way through the board", async () => {
  const page = await app.open("analysis");
  await assertAccessible(page);
  await page.getByLabel("Paste a game here").fill(RECORD);
  await press(page, "Read it");
  await page.getByRole("heading", { name: "Ala <b> – Łucja · 1-0" }).waitFor();
  const { games } = await app.server.call("api/records/read", { text: RECORD });
  assert.deepEqual(await exportedJson(page), games[0].record);

  await press(page, "More");
  await press(page, "Export the record");
  await page.getByRole("combobox", { name: "Format" }).selectOption("SGF");
  await page.locator("dialog .caution").waitFor();
  await assertAccessible(page);
  await page.goto("./library");
  await press(page, /^Ala <b> – Łucja/);
  await noteSays(page, "Łucja to play");
});

test("a record can be dropped or pasted onto the board", async () => {
  const page = await app.open("analysis?game=soccer", DESKTOP);
  await drop(page, "(;GM[18]FF[4]PW[Ada]PB[Bo];W[d1d7g7])");
  await page.getByRole("heading", { name: "Ada – Bo" }).waitFor();
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "1. D1-D7xG7 G10-G8(F8)");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  });
  await page.locator(".tree [aria-current]", { hasText: "g10-g8/f8" }).waitFor();
});

test("a game's own link, pasted as a record, opens that game", async () => {
  const { path } = await app.server.game("soccer", "0 2");
  const page = await app.open("analysis");
  await page.getByLabel("Paste a game here").fill(new URL(path, page.url()).href);
  await press(page, "Read it");
  await page.waitForURL(/after=0\+2/);
});

test("a position that could not be fetched is offered again", async () => {
  const page = await app.open("analysis?game=soccer&after=0+2");
  await noteSays(page, "Blue to play");
  await page.context().setOffline(true);
  await press(page, "One turn back");
  await noteSays(page, "cannot be reached");
  await page.context().setOffline(false);
  await press(page, "Try again");
  await noteSays(page, "Red to play");
});

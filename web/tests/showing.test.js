/** Drawing on the analysis board, and sharing an analysis. */
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { assertAccessible, DESKTOP, noteSays, press, useApp } from "./support/app.js";
import { drag, onScreen } from "./support/board.js";

const app = useApp();

async function openQuietly(path) {
  const page = await app.open("rules", DESKTOP);
  await page.evaluate(() => localStorage.setItem("quadrille.v1.analysis", '{"advising":false}'));
  await page.goto(path);
  await page.locator(".target").first().waitFor();
  return page;
}

async function choose(page, item) {
  await press(page, "More");
  await press(page, item);
}

test("marks are drawn by mouse and keyboard, reach another tab, and survive a record and a link", async () => {
  const page = await openQuietly("analysis?game=amazons&after=d1-d7/g7");
  const marksAre = (tab, count) =>
    tab.waitForFunction((count) => document.querySelectorAll(".felt").length === count, count);
  await page.mouse.click(...(await onScreen(page, [0.5, 9.5])), { button: "right" });
  await page.waitForURL(/study=.*marks=Ga1/);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await marksAre(other, 1);

  await press(page, "Draw");
  await page.getByRole("radio", { name: "Red" }).check();
  await drag(page, [1.5, 8.5], [4.5, 5.5]);
  await page.locator(".surface").focus();
  for (const key of ["Enter", "Enter", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await page.locator("[role=log] p", { hasText: "Red arrow from f5 to f6." }).waitFor({ state: "attached" });
  await marksAre(other, 3);
  await other.close();
  await assertAccessible(page);
  await press(page, "Rub out");
  await marksAre(page, 0);
  await press(page, "Undo");

  await choose(page, "Link to this position");
  const link = await page.getByRole("textbox").inputValue();
  await page.keyboard.press("Escape");
  await choose(page, "Export the record");
  const text = await page.locator("dialog textarea").inputValue();
  assert.match(text, /d1-d7\/g7 \{\[%csl Ga1\]\[%cal Rb2e5,Rf5f6\]\}/);
  const [{ record }] = (await app.server.call("api/records/read", { text })).games;
  assert.equal(record.annotations[0].comment, "[%csl Ga1][%cal Rb2e5,Rf5f6]");
  await page.goto(link);
  await marksAre(page, 3);
});

test("a shared analysis is read by its link, and in another site's page without storage, until it is taken down", async (t) => {
  const page = await openQuietly("analysis?game=soccer&after=0+2&marks=Ge7");
  await press(page, "Comment");
  await page.getByRole("textbox", { name: "Comment" }).fill("<i>Sideways</i>");
  await press(page, "Save");
  await choose(page, "Share this analysis");
  await page.getByLabel("Title").fill('A "b" <c>');
  await press(page, "Make a link");
  const html = await page.getByLabel("To embed it in another page").inputValue();
  const link = await page.locator("dialog input").first().inputValue();
  assert.match(link, /\/s\/\w{12}$/);
  await assertAccessible(page);

  const blog = createServer((_, answer) => answer.setHeader("Content-Type", "text/html").end(html));
  t.after(() => blog.close().closeAllConnections());
  await once(blog.listen(0, "127.0.0.1"), "listening");
  // In the maker's own browser, so that there is somebody to act for.
  const visitor = await page.context().newPage();
  const sent = [];
  visitor.on("request", (request) => sent.push(request.headers().authorization));
  await visitor.addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
      Object.defineProperty(window, name, { get: () => window.blocked.storage });
    }
  });
  await visitor.goto(`http://localhost:${blog.address().port}/`);
  const frame = visitor.frameLocator("iframe");
  await frame.getByRole("heading", { name: 'A "b" <c>' }).waitFor();
  await press(frame, "Comments");
  await noteSays(frame, "<i>Sideways</i>");
  assert.deepEqual([await frame.locator(".felt").count(), await frame.locator(".target").count()], [1, 0]);
  assert.deepEqual(sent.filter(Boolean), []);

  await page.goto(link);
  await noteSays(page, "Blue to play");
  await assertAccessible(page);
  await press(page, "Analyse a copy");
  await page.locator(".strip").waitFor();
  await page.locator(".tree .remark", { hasText: "Sideways" }).waitFor();
  await page.goto("shared");
  await press(page, 'Stop sharing: A "b" <c>');
  await press(page.locator("dialog"), "Stop sharing");
  await page.getByText("You share none").waitFor();
  await visitor.reload();
  await frame.getByText("no longer shared").waitFor();
});

/** Files into the library and out again, and what becomes of it on a full or shared device. */
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertAccessible, noteSays, press, useApp } from "./support/app.js";
import { ROOT } from "./support/server.js";

const app = useApp();

const game = (white, list, more = "") => `[Game "soccer"]\n[White "${white}"]\n[Black "Ola"]\n${more}\n${list}\n\n`;
const file = (name, text, encoding) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text, encoding) });
const choose = (page, ...files) => page.locator("input[type=file]").setInputFiles(files);
const heading = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();
const reportSays = (page, words) => page.locator(".report", { hasText: words }).waitFor();

function call(page, path, name, ...values) {
  const run = async ([path, name, values]) => (await import(new URL(`${path}.js`, document.baseURI)))[name](...values);
  return page.evaluate(run, [path, name, values]);
}

async function until(page, isSo) {
  for (let tries = 0; !(await isSo()); tries++) {
    assert.ok(tries < 600);
    await page.waitForTimeout(50);
  }
}

async function exported(page, format) {
  await press(page, "Export all");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, format)]);
  return readFileSync(await download.path(), "utf8");
}

test("files are merged, searched and filed, and their export gives the same library", async () => {
  const page = await app.open("library");
  const token = await call(page, "shell/person", "ensurePerson");
  const { id } = await app.server.call("api/games", { game: "soccer", seats: ["me", "me"] }, token);
  await app.server.call(`api/games/${id}/turns`, { turn: "4", ply: 0 }, token);
  await app.server.call(`api/games/${id}/resign`, {}, token);
  const record = { game: "soccer", names: ["Iza", "Ula"], turns: ["0", "6"], comment: "Mine" };
  await call(page, "screens/study/shelf", "saveStudy", { record, growing: true });
  await page.reload();
  await heading(page, "2 games");

  const old = game("\xa3ucja", "1. 7 *") + game("Ala", "1. 0 4 *") + game("Ala", "1. 0 2 {Slow} 1-0", '[Round "1"]\n');
  const other = game("Ala", "1. 0 {Usual} 2 1-0", '[Event "Cup"]\n') + game("Ala", "1. 0 2 1-0", '[Round "2"]\n');
  await choose(page, file("old.pgn", old, "latin1"), file("other.pgn", other + game("Żaneta", "1. 1 *")));
  await reportSays(page, /New games: 3 · Duplicates merged: 1 · Unreadable: 1.*old\.pgn.*line 11.*already drawn/);
  await page.getByLabel("Encoding").selectOption({ label: "Łucja · Central European (windows-1250)" });
  await assertAccessible(page);
  await press(page, "Read it in this encoding");
  await heading(page, "6 games");

  await page.getByLabel("Result").selectOption("won");
  await page.getByText("type your name under “Player”").waitFor();
  await page.getByLabel("Player").fill("ala");
  await page.locator(".entry", { hasText: "Ala won" }).nth(1).waitFor();
  await heading(page, "2 games");
  await press(page, "Move");
  await page.locator("dialog").getByLabel("Folder").fill("Ala's <wins>");
  await page.keyboard.press("Enter");
  await page.locator(".entry", { hasText: "Ala's <wins>" }).nth(1).waitFor();
  await page.goto("library?game=soccer&after=0+6");
  await heading(page, "3 games");
  await page.locator(".entry", { hasText: "Ala" }).last().click();
  await noteSays(page, "Slow");

  await page.goto("library");
  await press(page, "More: Łucja – Ola");
  await press(page.locator("dialog"), "Delete");
  await heading(page, "5 games");
  await page.getByRole("button", { name: "Undo" }).press("Enter");
  await heading(page, "6 games");
  const [pgn, json] = [await exported(page, "PGN"), await exported(page, "JSON")];
  assert.match(pgn, /"Cup".*\[Round "1"\].*1\. 0 \{Usual\} 1\.\.\. 2 \{Slow\} 1-0/s);
  await choose(page, file("all.pgn", pgn), file("all.json", json));
  await reportSays(page, "New games: 0 · Duplicates merged: 12");

  const elsewhere = await app.open("library");
  await choose(elsewhere, file("all.pgn", pgn));
  await heading(elsewhere, "6 games");
  assert.equal(await exported(elsewhere, "PGN"), pgn);
});

test("a full disk is said, loses nothing, and reading goes on where it stopped", async () => {
  const page = await app.open("library");
  await choose(page, file("first.pgn", game("Ala", "1. 0 *") + game("Ula", "1. 0 *")));
  await heading(page, "2 games");
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    // The records are written by then, and must be taken back.
    IDBObjectStore.prototype.put = function (...values) {
      if (this.name !== "pages") return put.apply(this, values);
      IDBObjectStore.prototype.put = put;
      throw new DOMException("", "QuotaExceededError");
    };
  });
  const long = Array.from({ length: 9 }, (_, round) => game(`Iza ${round}`, "1. 0 *") + " ".repeat(50_000));
  await choose(page, file("long.pgn", long.join("")));
  await reportSays(page, /Reading has stopped.*New games: 0.*no room left on this device/);
  await heading(page, "2 games");
  await press(page, "Go on");
  await reportSays(page, /^What was readNew games: 9Close/);
  await heading(page, "11 games");
});

test("a library is one person's, follows a merge and goes with them", async () => {
  const page = await app.open("library");
  const count = async () => (await call(page, "screens/library/games", "gamesOf", { player: "ola" })).length;
  await choose(page, file("first.pgn", game("Ala", "1. 0 *") + game("Ula", "1. 0 *")));
  await heading(page, "2 games");
  assert.equal(await call(page, "shell/person", "isBlank"), false);
  await call(page, "shell/person", "switchTo", await call(page, "shell/person", "newProfile", "Iza"));
  assert.equal(await count(), 0);
  for (const _ of ["once", "again"]) await call(page, "screens/library/merge-people", "takeLibraryOf", "");
  assert.equal(await count(), 2);
  await call(page, "shell/person", "forget", "");
  await call(page, "shell/person", "forgetMe");
  const hasLibrary = async () => (await indexedDB.databases()).some(({ name }) => name.includes("library"));
  await until(page, async () => !(await page.evaluate(hasLibrary)));
});

test("analyses outgrow the local storage, in every tab, and none is lost", async () => {
  const page = await app.open("rules");
  await page.context().route("**/api/people", (route) => route.abort());
  const other = await page.context().newPage();
  await other.goto(page.url());
  await other.locator("main > *").first().waitFor();
  const lengths = async () => {
    const { studies } = await import(new URL("screens/study/shelf.js", document.baseURI));
    return studies().reduce((sum, { record }) => sum + record.comment.length, 0);
  };
  await page.evaluate(async () => {
    const { saveStudy } = await import(new URL("screens/study/shelf.js", document.baseURI));
    for (let number = 0; number < 8; number++) {
      saveStudy({ id: `s${number}`, record: { game: "soccer", turns: [], comment: `${number}`.repeat(900_000) } });
    }
  });
  await until(other, async () => (await other.evaluate(lengths)) === 7_200_000);
  await page.goto("library");
  await heading(page, "8 games");
  assert.equal(await page.evaluate(lengths), 7_200_000);
  assert.ok((await page.evaluate(() => JSON.stringify(localStorage).length)) < 10_000);
});

const REAL = join(ROOT, "..", "shared", "records", "kurnik-endings.txt");

test("real games that share their turns stay apart", { skip: !existsSync(REAL) && `${REAL} is absent` }, async () => {
  const page = await app.open("library");
  await page.locator("input[type=file]").setInputFiles([REAL, REAL]);
  await reportSays(page, /^What was readNew games: 350 · Duplicates merged: 350Close/);
});

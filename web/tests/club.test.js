/** A club on a school's network: the teacher's laptop, and one tablet that pupils share. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertAccessible, DESKTOP, PHONE, press, SCHOOL_HOST, useApp } from "./support/app.js";
import { tapTurn } from "./support/study.js";

const app = useApp();

async function saved(page, label) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, label)]);
  return readFileSync(await download.path());
}

async function codeOf(teacher, name) {
  await teacher.getByRole("button", { name }).click();
  await press(teacher, "Show the card on screen");
  const code = await teacher.locator("dialog .code").textContent();
  await teacher.reload();
  return code;
}

function namesOn(device) {
  return device.evaluate(async () => (await import("./shell/person.js")).people().map(({ name }) => name));
}

test("from a pasted roster through an event and homework to another computer", async () => {
  const teacher = await app.open("clubs", { ...DESKTOP, host: SCHOOL_HOST });
  await teacher.getByLabel("Name of the club").fill("4b");
  await press(teacher, "Start a club");
  await teacher.getByLabel("Nicknames").fill("1\tŻaneta\r\n2\tАндрій\r\n3\tżaneta");
  await press(teacher, "Add to the club");
  await teacher.getByText("żaneta is on the list twice").waitFor();
  await teacher.getByLabel("Nicknames").fill("Żaneta, Андрій, Győző");
  await press(teacher, "Add to the club");
  const codes = [await codeOf(teacher, "Żaneta"), await codeOf(teacher, "Андрій")];
  const club = teacher.url().replace(/\/pupils$/, "");

  await teacher.goto(`${club}/new-homework`);
  await teacher.getByLabel("Number of puzzles").selectOption("3");
  await press(teacher, "Set homework");
  assert.match((await saved(teacher, "Worksheet (PDF)")).toString("latin1"), /^%PDF/);

  const tablet = await app.open(`card#${codes[0]}`, { ...PHONE, host: SCHOOL_HOST });
  // After a tap here, the guard against double taps would swallow a first step that lay in the same place.
  await tablet.getByRole("link", { name: "Do it now", exact: true }).press("Enter");
  await tablet.waitForURL(/puzzles\//);
  const { game, after, solution } = await app.server.call(`api/puzzles/${tablet.url().match(/puzzles\/([\w-]+)/)[1]}`);
  for (let ply = 0; ply < solution.length; ply += 2) {
    await tapTurn(tablet, app.server, { game, turns: [...after, ...solution.slice(0, ply)] }, solution[ply]);
  }
  await tablet.locator(".note.result").waitFor();
  await tablet.goto(`./card#${codes[1].toLowerCase()}`);
  await tablet.getByText("Hello, Андрій").waitFor();
  await tablet.getByRole("link", { name: "Puzzle 1: not done" }).waitFor();
  await assertAccessible(tablet);
  assert.deepEqual(await namesOn(tablet), ["Андрій"]);
  await tablet.goto(`${club}/pupils/1`);
  await tablet.waitForURL(`${club}/pupils/2`);

  await teacher.reload();
  await teacher.getByRole("button", { name: "Żaneta, Puzzle 1: right" }).waitFor();
  await press(teacher, "✗ missed");
  await teacher
    .getByRole("button", { name: "Győző, Puzzle 2: not done" })
    .evaluate((box) => [box.click(), box.click()]);
  await teacher.getByRole("link", { name: "Puzzle 2" }).waitFor();
  await assertAccessible(teacher);
  await teacher.getByRole("button", { name: "Győző, Puzzle 2: missed" }).waitFor();

  await teacher.goto(`${club}/new-event`);
  await teacher.getByLabel("Győző").uncheck();
  await press(teacher, "Start an event");
  await press(teacher, "Start round 1");
  await tablet.waitForURL(/\/g\//);

  await teacher.goto(`${club}/settings`);
  const buffer = await saved(teacher, "Export the club");
  await press(teacher, "Delete the club");
  await press(teacher, "Delete for good");
  await teacher.waitForURL(/\/clubs$/);
  const colleague = await app.open("clubs", DESKTOP);
  await colleague.locator("input[type=file]").setInputFiles({ name: "4b.json", mimeType: "application/json", buffer });
  await colleague.getByRole("row", { name: /Győző 0 0\/1/ }).waitFor();
  await assertAccessible(colleague);
});

test("cards on a teacher's tablet: the teacher is asked about, opponents share it, and a late call still arrives", async () => {
  const { token } = await app.server.call("api/people", { name: "Ewa" });
  const club = `api/clubs/${(await app.server.call("api/clubs", { name: "4c" }, token)).id}`;
  await app.server.call(`${club}/pupils`, { names: ["Ala", "Bo", "Cyd"] }, token);
  const { cards } = await app.server.call(`${club}/cards`, { pupils: [1, 2, 3] }, token);
  const tablet = await app.open("clubs");
  await tablet.getByLabel("Name of the club").fill("Own");
  await press(tablet, "Start a club");
  await tablet.getByLabel("Nicknames").waitFor();

  await tablet.goto(`./card#${cards[2].code}`);
  await tablet.getByText("only key to the club").waitFor();
  assert.equal(await tablet.getByRole("button", { name: "Sign the teacher out" }).count(), 0);
  await assertAccessible(tablet);
  await press(tablet, "Keep the teacher signed in");
  await tablet.getByText("Hello, Cyd").waitFor();
  const own = await tablet.evaluate(async () => (await import("./shell/person.js")).me("").token);
  await app.server.call("api/me/keys", { kind: "card" }, own);
  await tablet.goto(`./card#${cards[0].code}`);
  await press(tablet, "Sign the teacher out");
  await tablet.getByText("Hello, Ala").waitFor();
  assert.deepEqual(await namesOn(tablet), ["Ala"]);

  // The tablet hears of the event only after its first round has begun.
  await tablet.route("**/api/me/clubs", (route) => route.abort());
  await tablet.goto("./rules");
  const { room } = await app.server.call(
    `${club}/events`,
    { game: "soccer", pupils: [1, 2], date: "2027-01-08" },
    token,
  );
  await app.server.call(`api/rooms/${room}/rounds`, { round: 1 }, token);
  await tablet.unroute("**/api/me/clubs");
  await tablet.waitForURL(/\/g\//);

  await tablet.goto(`./card#${cards[1].code}`);
  await tablet.waitForURL(/\/g\//);
  assert.deepEqual(await namesOn(tablet), ["Ala", "Bo"]);

  const newcomer = await app.open(`r/${room}`);
  await press(newcomer, "Sign in with a card");
  await newcomer.getByLabel("The code on your card").waitFor();
});

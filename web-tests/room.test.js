/** A round of a class's tournament. */
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { assertAccessible, DESKTOP, idOn, noteSays, PHONE, press, SCHOOL_HOST, useApp } from "./support/app.js";
import { tapSteps } from "./support/board.js";

const app = useApp();

async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return readFile(await file.path(), "utf8");
}

test("an organiser runs a round", async () => {
  const teacher = await app.open("new-room?game=soccer:size=4x4", { ...DESKTOP, host: SCHOOL_HOST });
  await teacher.getByLabel("Name of the room").fill("Class 4b");
  await assertAccessible(teacher);
  await press(teacher, "Open a room");
  const id = await idOn(teacher, "r");
  const code = await teacher.locator(".code").textContent();

  const pupils = {};
  for (const name of ["Ala", "Ola"]) {
    const page = await app.open("", { ...PHONE, host: SCHOOL_HOST });
    await page.getByLabel("Code").fill(code.toLowerCase());
    await press(page, "Go");
    await page.getByLabel("Nickname").fill(name);
    if (name === "Ala") await assertAccessible(page);
    await press(page, "Join");
    await page.getByText(`Hello, ${name}`).waitFor();
    pupils[name] = page;
  }
  await teacher.getByText("2 players are here.").waitFor();
  await assertAccessible(teacher);
  await assertAccessible(pupils.Ala);

  await app.server.call(`api/rooms/${id}/join`, { name: "Intruder" });
  await press(teacher, "Intruder: rename or remove");
  await assertAccessible(teacher);
  await press(teacher, "Remove");
  await press(teacher.getByRole("dialog"), "Remove");
  await teacher.getByText("2 players are here.").waitFor();
  await press(teacher, "Ola: rename or remove");
  await teacher.getByLabel("Nickname").fill("Olga");
  await press(teacher, "Rename");
  await pupils.Ola.getByText("Hello, Olga").waitFor();

  await press(teacher, "Start round 1");
  const game = await app.server.call(`api/games/${await idOn(pupils.Ala)}`);
  const [first, second] = game.seats[0].name === "Ala" ? [pupils.Ala, pupils.Ola] : [pupils.Ola, pupils.Ala];
  await noteSays(first, "Your turn");
  assert.ok(await first.getByRole("button", { name: "Hint" }).isDisabled());
  await teacher.getByLabel("Allow hints").check();
  await press(first, "Hint");
  await first.locator(".sketch.hint").waitFor();

  await tapSteps(first, "2/3");
  await teacher.locator(".boards .stroke").waitFor({ state: "attached" });
  await assertAccessible(teacher);
  await tapSteps(second, "1/3");
  await tapSteps(first, "1/4 2/5");
  await teacher.locator(".boards").getByText(`${game.seats[0].name} wins!`).waitFor();
  await press(first, "Room");
  await first.locator("tr[aria-current]", { hasText: "1–0–0" }).waitFor();

  assert.match(await download(teacher, "Standings (CSV)"), new RegExp(`^1,\\d,${game.seats[0].name},1\\b`, "m"));
  assert.match(await download(teacher, "Games (PGN)"), /\[Result "1-0"\]/);
});

test("thirty pupils' boards fit one screen, and an abandoned game is settled", async () => {
  const { id, token } = await app.server.call("api/rooms", { game: "soccer", system: "swiss" });
  for (let pupil = 1; pupil <= 30; pupil++) await app.server.call(`api/rooms/${id}/join`, { name: `Pupil ${pupil}` });
  await app.server.call(`api/rooms/${id}/rounds`, { round: 1 }, token);
  const teacher = await app.open(`r/${id}#key=${token}`, DESKTOP);
  await teacher.locator(".boards .picture").nth(14).waitFor();
  const { y, height } = await teacher.locator(".boards").boundingBox();
  assert.ok(y + height <= DESKTOP.viewport.height, `the boards end at ${y + height}`);

  await press(teacher, "Settle");
  await press(teacher, "A draw");
  await teacher.getByText("14 games are still being played.").waitFor();
  await teacher.getByText("½–½").waitFor();
});

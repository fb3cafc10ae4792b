/** Setting a game up. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { refit } from "../screens/setup/refit.js";
import { assertAccessible, idOn, noteSays, press, useApp } from "./support/app.js";
import { doubleTap, onScreen, touch } from "./support/board.js";

const app = useApp();

const BOXES = "line=2/0-2/3,line=2/3-10/3,line=2/13-2/16,line=2/13-10/13,line=10/0-10/3,line=10/13-10/16";
const STADIUM = `soccer:size=12x16,goal=4,halfway,${BOXES}`;

const choose = (page, name, value) => page.getByRole("combobox", { name, exact: true }).selectOption(value);
const specIs = (page, spec) => page.waitForURL((url) => url.searchParams.get("game") === spec);
const play = (page) => page.getByRole("button", { name: "Play", exact: true });

async function tapPoints(page, ...points) {
  for (const point of points) await touch(page, await onScreen(page, point));
}

test("two taps start a game against the computer", async () => {
  const page = await app.open("");
  await press(page, /^Classic 10 × 10/);
  await play(page).waitFor();
  await assertAccessible(page);
  await play(page).click();
  const { game, seats } = await app.server.call(`api/games/${await idOn(page)}`);
  assert.deepEqual([game, ...seats.map(({ kind }) => kind)], ["amazons", "human", "engine"]);
});

test("a pitch is sized, and its markings are drawn and rubbed out by tapping", async () => {
  const page = await app.open("new?game=soccer&custom");
  await choose(page, "Width of the goals", "6");
  await choose(page, "Width", "6");
  await choose(page, "Goals to win", "3");
  await specIs(page, "soccer:size=6x10,goal=4,goals=3");
  await tapPoints(page, [1, 3], [5, 3]);
  await specIs(page, "soccer:size=6x10,goal=4,line=1/8-5/8,goals=3");
  await tapPoints(page, [1, 9], [2, 8]);
  await specIs(page, "soccer:size=6x10,goal=4,line=1/8-5/8,line=1/2-2/3,goals=3");
  await tapPoints(page, [5, 3], [1, 3]);
  await specIs(page, "soccer:size=6x10,goal=4,line=1/2-2/3,goals=3");
  assert.equal(await page.locator(".marking").count(), 1);
  await assertAccessible(page);
  await play(page).click();
  const { game } = await app.server.call(`api/games/${await idOn(page)}`);
  assert.equal(game, "soccer:size=6x10,goal=4,line=1/2-2/3,goals=3");
});

test("an Amazons position is painted, and one that cannot be played says why", async () => {
  const page = await app.open("new?game=amazons:size=4x4&custom");
  await press(page, "Clear");
  await page.getByRole("alert").getByText("needs from 1 to 16 amazons").waitFor();
  assert.ok(await play(page).isDisabled());
  await assertAccessible(page);
  await tapPoints(page, [1.5, 1.5]);
  await page.getByRole("radio", { name: "Blue" }).check();
  await tapPoints(page, [0.5, 3.5]);
  await page.getByRole("radio", { name: "Red" }).check();
  await tapPoints(page, [3.5, 0.5]);
  await specIs(page, "amazons:board=3x/1*2/4/o3");
  await choose(page, "Who starts", "x");
  await specIs(page, "amazons:board=3x/1*2/4/o3,turn=x");
});

test("a double tap on Play makes one game, however soon the server answers", async () => {
  for (const waits of [false, true]) {
    const page = await app.open("new?game=soccer");
    let made = 0;
    page.on("request", (request) => {
      made += request.url().endsWith("/api/games");
    });
    await doubleTap(play(page), () => waits && idOn(page));
    await noteSays(page, "Your turn");
    assert.equal(made, 1);
  }
});

test("the choices are still there after the rules and after a game", async () => {
  const page = await app.open("new?game=soccer:size=6x8,goals=2");
  const choices = { Blue: "engine:2", Red: "me", Clock: "5+3", Series: "4" };
  for (const [name, value] of Object.entries(choices)) await choose(page, name, value);
  const ways = {
    "the rules": ["Rules", "Play now"],
    "a game": [() => play(page).click(), "More", "New game"],
    "the home page": ["Quadrille", /^Your own/],
  };
  for (const [way, steps] of Object.entries(ways)) {
    for (const step of steps) await (typeof step === "function" ? step() : press(page, step));
    await specIs(page, "soccer:size=6x8,goals=2");
    for (const [name, value] of Object.entries(choices)) {
      assert.equal(await page.getByRole("combobox", { name, exact: true }).inputValue(), value, `${name} after ${way}`);
    }
  }
});

test("people on one device can have names", async () => {
  const page = await app.open("new?game=soccer");
  await press(page, "On this device");
  await page.getByLabel("Blue: name").fill("Ala");
  await page.getByLabel("Red: name").fill("Ola");
  await assertAccessible(page);
  await page.reload();
  await play(page).click();
  await noteSays(page, "Ala to play");
});

test("a painted board outlasts a change of players or size, the rules page and Clear", async () => {
  const page = await app.open("new?game=amazons:board=3x/1*2/4/o3&custom");
  const refused = () => page.getByRole("alert").getByText("needs from 1 to 16 amazons").waitFor();
  await choose(page, "Players", "3");
  await refused();
  await tapPoints(page, [2.5, 2.5]);
  await page.waitForURL((url) => url.searchParams.get("draft")?.includes("2*1"));
  await press(page, "Rules");
  await press(page, "Play now");
  await refused();
  await page.getByRole("radio", { name: "Green" }).check();
  await tapPoints(page, [0.5, 0.5]);
  const three = "amazons:players=3,board=t2x/1*2/2*1/o3";
  await specIs(page, three);
  await choose(page, "Who starts", "t");
  await choose(page, "Players", "2");
  await specIs(page, "amazons:board=3x/1*2/2*1/o3");
  await choose(page, "Players", "3");
  await specIs(page, three);
  await choose(page, "Width", "5");
  await specIs(page, "amazons:players=3,board=t2x1/1*3/2*2/o4");
  await choose(page, "Width", "4");
  await press(page, "Clear");
  await refused();
  await press(page, "Undo");
  await page.waitForURL((url) => !url.searchParams.has("draft"));
  await specIs(page, three);
});

test("painting on the board for three leaves it a board for three", async () => {
  const page = await app.open("new?game=amazons:paper,players=3&custom");
  await tapPoints(page, [4.5, 4.5]);
  await page.getByRole("alert").getByText("needs from 1 to 16 amazons").waitFor();
  assert.equal(await page.getByRole("combobox", { name: "Players" }).inputValue(), "3");
  await press(page, "Undo");
  await page.waitForURL((url) => !url.searchParams.has("draft"));
  await specIs(page, "amazons:paper,players=3");
});

test("a stadium's boxes stay before the goals at any size, and come back after Clear", async () => {
  const page = await app.open(`new?game=${STADIUM}&custom`);
  await choose(page, "Height", "12");
  await choose(page, "Width", "10");
  const smaller = "line=1/0-1/3,line=1/3-9/3,line=1/9-1/12,line=1/9-9/9,line=9/0-9/3,line=9/9-9/12";
  await specIs(page, `soccer:size=10x12,goal=4,halfway,${smaller}`);
  await choose(page, "Height", "4");
  await choose(page, "Width", "12");
  await choose(page, "Height", "16");
  await specIs(page, STADIUM);
  await press(page, "Clear");
  await specIs(page, "soccer:size=12x16,goal=4,halfway");
  await press(page, "Undo");
  await specIs(page, STADIUM);
});

test("the print page and the editor resize a painted board too", async () => {
  const game = "amazons:board=3x/1*2/4/o3";
  for (const [path, control] of [
    ["print", "summary"],
    ["editor", ".tools button:has-text('Board')"],
  ]) {
    const page = await app.open(`${path}?game=${game}`);
    await page.locator(control).click();
    await choose(page, "Width", "6");
    await page.locator(".surface text", { hasText: /^f$/ }).first().waitFor({ state: "attached" });
  }
});

test("any line is the same on its own ground, and inside and straight on another", () => {
  const from = [6, 8];
  const points = Array.from({ length: 63 }, (_, index) => [index % 7, Math.floor(index / 7)]);
  const isStraight = ([x1, y1, x2, y2]) =>
    (x1 === x2) !== (y1 === y2) || (x1 !== x2 && Math.abs(x1 - x2) === Math.abs(y1 - y2));
  for (const ends of points.flatMap((one) => points.map((other) => [...one, ...other])).filter(isStraight)) {
    const line = `${ends[0]}/${ends[1]}-${ends[2]}/${ends[3]}`;
    assert.equal(refit(line, from, from), line);
    assert.ok(refit(line, from, [8, 14]), `${line} is lost on a larger ground`);
    for (const to of [
      [4, 4],
      [4, 12],
      [8, 14],
    ]) {
      const moved = refit(line, from, to)?.split(/\D/).map(Number);
      assert.ok(!moved || (isStraight(moved) && moved.every((at, index) => at <= to[index % 2])), `${line} on ${to}`);
    }
  }
});

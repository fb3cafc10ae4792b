/** Several people's keys in one browser. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, idOn, noteSays, press, useApp } from "./support/app.js";

const app = useApp();

const asksWho = (page) => page.getByRole("heading", { name: "Who is playing?" }).waitFor();
const greets = (page, name) => page.getByText(`Hello, ${name}`).waitFor();

/** A room with Ala and Ola in it. */
async function classroom() {
  const { id, token } = await app.server.call("api/rooms", { game: "soccer", system: "double-round-robin" });
  const join = async (name) => (await app.server.call(`api/rooms/${id}/join`, { name })).token;
  const startRound = async (round) =>
    (await app.server.call(`api/rooms/${id}/rounds`, { round }, token)).rounds.at(-1).games[0].id;
  return { id, teacher: token, ala: await join("Ala"), ola: await join("Ola"), startRound };
}

test("a teacher who opens a pupil's link keeps her room, and each tab keeps to its person", async () => {
  const { id, teacher, ala } = await classroom();
  const page = await app.open(`r/${id}#key=${teacher}`);
  await page.getByText("Start round 1").waitFor();
  const other = await page.context().newPage();
  await other.goto(`r/${id}#key=${ala}`);
  await asksWho(other);
  await assertAccessible(other);
  await press(other, "Ala");
  await greets(other, "Ala");
  await Promise.all([page.reload(), other.reload()]);
  await page.getByText("Start round 1").waitFor();
  await greets(other, "Ala");

  await press(other, "Switch player");
  await press(other, "Somebody else");
  await other.getByLabel("Nickname").fill("Ela");
  await press(other, "Join");
  await greets(other, "Ela");
  await press(other, "Quadrille");
  await other.locator("a.resume").click();
  await asksWho(other);
  const offered = await other.locator(".menu button").allTextContents();
  assert.deepEqual(offered.sort(), ["Ala", "Ela", "Somebody else", "The organiser"]);
  await press(other, "The organiser");
  await other.getByText("Start round 1").waitFor();
});

test("both seats of a game are kept, also the one that is not chosen", async () => {
  const { id, token } = await app.server.call("api/games", { game: "soccer", seats: ["me", "open"], name: "Ala" });
  const joined = await app.server.call(`api/games/${id}/join`, { name: "Ola" });
  const page = await app.open(`g/${id}#key=${token}`);
  await noteSays(page, "Your turn");
  await page.goto(`g/${id}#key=${joined.token}`);
  await press(page, "Ala (Blue)");
  await noteSays(page, "Your turn");
  assert.doesNotMatch(page.url(), /key=/);
  await press(page, "More");
  await press(page, "Switch player");
  await press(page, "Ola (Red)");
  await noteSays(page, "Ala to play");
});

test("a pupil who moves device by a game's private link is called to the next round, and is known in the room", async () => {
  const { id, teacher, ala, startRound } = await classroom();
  const first = await startRound(1);
  const page = await app.open(`g/${first}#key=${ala}`);
  await noteSays(page, /Your turn|Ola to play/);
  await app.server.call(`api/games/${first}/ruling`, { winner: 1 }, teacher);
  const second = await startRound(2);
  await page.waitForURL(new RegExp(second));
  await noteSays(page, /Your turn|Ola to play/);
  await page.goto(`r/${id}`);
  await greets(page, "Ala");
});

test("a teacher watches a board of her room, though her browser holds a player's key too", async () => {
  const { id, teacher, ala, startRound } = await classroom();
  const game = await startRound(1);
  const page = await app.open(`g/${game}#key=${ala}`);
  await page.goto(`r/${id}#key=${teacher}`);
  await press(page, "The organiser");
  await page.locator(".boards a").click();
  assert.equal(await idOn(page), game);
  await noteSays(page, "You are watching.");
  await press(page, "Room");
  await page.locator(".boards").waitFor();
});

test("tabs that write at the same time lose no key, progress or setting", async () => {
  const one = await app.open("rules");
  const other = await one.context().newPage();
  await other.goto("rules");
  const write = (page, tab, setting) =>
    page.evaluate(
      async ([tab, setting]) => {
        const load = (name) => import(new URL(`${name}.js`, document.baseURI));
        const names = ["shell/keyring", "screens/puzzles/progress", "screens/lessons/course", "lib/settings"];
        window.app = Object.assign({}, ...(await Promise.all(names.map(load))));
        // Without a pause, so that neither tab hears of the other's writes meanwhile.
        for (let number = 0; number < 100; number++) {
          app.keepKey("games", { id: `game${number}`, token: tab });
          app.keepResult(`${tab}-${number}`, "clean");
          app.markDone({ name: `${tab}-${number}` });
          app.changeSettings({ [setting]: true });
        }
      },
      [tab, setting],
    );
  await Promise.all([write(one, "one", "sound"), write(other, "other", "confirmTurns")]);
  await one.waitForFunction(() => {
    const counts = [app.keys("games"), Object.keys(app.results()), app.stepsDone()].map(({ length }) => length);
    return counts.every((count) => count === 200) && app.settings().sound && app.settings().confirmTurns;
  });
});

test("the keys that the first release stored still open their game and room", async () => {
  const [{ id, ala }, game] = [await classroom(), await app.server.game("soccer", "0")];
  const page = await app.open("rules");
  const stored = { games: [{ id: game.id, token: game.token, done: false }], rooms: [{ id, token: ala, player: 1 }] };
  await page.evaluate((stored) => {
    for (const [ring, keys] of Object.entries(stored))
      localStorage.setItem(`quadrille.v1.${ring}`, JSON.stringify(keys));
  }, stored);
  await page.goto("./");
  await page.locator("a.resume").first().click();
  await greets(page, "Ala");
  await page.goto("./");
  await page.locator("a.resume").last().click();
  await page.locator(".target").first().waitFor();
});

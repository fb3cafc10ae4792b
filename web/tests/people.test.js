/** A person on several devices, and several people on one. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertAccessible, idOn, noteSays, press, useApp } from "./support/app.js";
import { tapSteps } from "./support/board.js";

const app = useApp();

const greets = (page, name) => page.getByText(`Hello, ${name}`).waitFor();

/** A room with Ala and Ola in it. */
async function classroom() {
  const { id, token } = await app.server.call("api/rooms", { game: "soccer", system: "double-round-robin" });
  const join = async (name) => (await app.server.call(`api/rooms/${id}/join`, { name })).token;
  const startRound = async (round) =>
    (await app.server.call(`api/rooms/${id}/rounds`, { round }, token)).rounds.at(-1).games[0].id;
  return { id, teacher: token, ala: await join("Ala"), ola: await join("Ola"), startRound };
}

const stored = (page) => page.evaluate(() => ({ ...localStorage }));
const listed = (page) =>
  page.locator("a.resume").evaluateAll((links) => links.map(({ href }) => href.split("/").pop()));

/** Calls a function that a module of the app exports. */
function call(page, module, name, ...values) {
  return page.evaluate(
    async ([module, name, values]) => (await import(new URL(`${module}.js`, document.baseURI)))[name](...values),
    [module, name, values],
  );
}

async function myGames(page) {
  await page.goto("games");
  await page.getByRole("heading", { name: "My games" }).waitFor();
  return listed(page);
}

async function downloaded(page, label) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, label)]);
  return readFileSync(await download.path(), "utf8");
}

test("a link adds a device, a card restores a person, and a revoked device can do nothing", async () => {
  const phone = await app.open("me");
  await assertAccessible(phone);
  await phone.goto("games");
  await phone.getByText("No games here yet").waitFor();
  assert.deepEqual(await stored(phone), {}, "nothing is made for a visitor");
  const { id } = await call(phone, "shell/places", "createGame", { game: "soccer", seats: ["me", "open"] });
  await call(phone, "lib/storage", "remember", "puzzles/soccer-1", "helped");
  await phone.goto("me");
  await phone.getByLabel("Name", { exact: true }).fill("Ala");
  await press(phone, "Save");
  await call(phone, "shell/sync", "syncNow");
  await press(phone, "Print a card");
  const code = await phone.locator(".own-card .code").textContent();
  await assertAccessible(phone);
  await press(phone, "Close");
  await phone.goto(`g/${id}`);
  await press(phone, "More");
  await press(phone, "On another device");
  const link = await phone.locator("dialog input").inputValue();

  const laptop = await app.open(link.slice(link.indexOf("me/add")));
  await noteSays(laptop, "Your turn");
  await call(laptop, "shell/sync", "syncNow");
  assert.deepEqual(await call(laptop, "lib/storage", "recallAll", "puzzles"), { "soccer-1": "helped" });
  const stranger = await app.open(link.slice(link.indexOf("me/add")));
  await stranger.getByText("That code does not work").waitFor();
  await stranger.getByLabel("Code").fill(code.toLowerCase());
  await press(stranger, "Go");
  await stranger.getByText("Signed in: Ala").waitFor();
  await noteSays(stranger, "Your turn");

  await laptop.goto("me");
  await press(laptop.locator(".keys li").nth(1), "Revoke");
  await press(laptop, "Yes, revoke");
  await laptop.locator(".keys li").nth(3).waitFor({ state: "detached" });
  await assertAccessible(laptop);
  await phone.reload();
  await phone.getByText("has been signed out").waitFor();
  assert.equal(await phone.locator(".target").count(), 0);
  for (const [token] of JSON.stringify(await stored(phone)).matchAll(/[\w-]{32,}/g)) {
    await assert.rejects(app.server.call(`api/games/${id}/resign`, {}, token), /401/);
  }
});

test("a device that was played on before it is linked brings its games and progress along, if they are yours", async () => {
  const [phone, laptop] = [await app.open(""), await app.open("")];
  for (const [index, device] of [phone, laptop].entries()) {
    await call(device, "shell/places", "createGame", { game: "soccer", seats: ["me", "open"] });
    await call(device, "lib/storage", "remember", `puzzles/soccer-${index + 1}`, "clean");
    await call(device, "shell/sync", "syncNow");
  }
  const { code } = await app.server.call(
    "api/me/keys",
    { kind: "link" },
    (await call(phone, "shell/person", "me")).token,
  );
  await laptop.goto(`me/add#code=${code}`);
  await press(laptop, "Yes, they are mine");
  await laptop.getByText("Signed in").waitFor();
  assert.equal((await call(laptop, "shell/person", "people")).length, 1);
  for (const device of [laptop, phone]) {
    await call(device, "shell/sync", "syncNow");
    assert.deepEqual(await call(device, "lib/storage", "recallAll", "puzzles"), {
      "soccer-1": "clean",
      "soccer-2": "clean",
    });
    assert.equal((await call(device, "shell/places", "myGames")).games.length, 2);
  }
});

test("My games has those that wait first, filters, rematches and downloads, and deleting takes the name away", async () => {
  const page = await app.open("");
  const make = (seats, more) =>
    call(page, "shell/places", "createGame", { game: "soccer", seats, name: "Ala", ...more });
  const [waiting, playing, between, lost] = [
    await make(["me", "open"]),
    await make(["open", "me"]),
    await make(["me", "engine:1"], { games: 2 }),
    await make(["me", "engine:1"], { game: "amazons" }),
  ];
  for (const { id, token } of [between, lost]) await app.server.call(`api/games/${id}/resign`, {}, token);
  assert.deepEqual(await myGames(page), [waiting.id, between.id, playing.id, lost.id]);
  await assertAccessible(page);
  assert.equal((await downloaded(page, "Download all records")).match(/"Ala"/g).length, 4);
  await app.server.call(
    `api/games/${waiting.id}/resign`,
    {},
    (await app.server.call(`api/games/${waiting.id}/join`, {})).token,
  );
  await call(page, "lib/storage", "remember", `helped/${waiting.id}`, true);
  await page.getByLabel("Show").selectOption("won");
  await page.locator("a.resume", { hasText: "You win, with help!" }).waitFor();
  await page.getByLabel("Show").selectOption("lost");
  await page.getByLabel("Game").selectOption("amazons");
  await page.waitForURL(/game=amazons&show=lost/);
  assert.deepEqual(await listed(page), [lost.id]);
  await press(page, "Rematch");
  assert.notEqual(await idOn(page), lost.id);

  await page.goto("me");
  assert.equal(JSON.parse(await downloaded(page, "Download everything")).games.length, 5);
  await press(page, "Delete everything");
  await press(page, "Yes, delete for good");
  await page.getByText("Deleted.").waitFor();
  assert.deepEqual(Object.keys(await stored(page)), ["quadrille.v1.profile"]);
  assert.equal((await app.server.call(`api/games/${waiting.id}`)).seats[0].name, null);
});

test("the first release's keys of a shared tablet go to their own people, and each tab keeps to its person", async () => {
  const [{ id, teacher, ala, ola, startRound }, own] = [await classroom(), await app.server.game("soccer", "0")];
  const board = await startRound(1);
  await app.server.call(`api/games/${board}/ruling`, { winner: 1 }, teacher);
  const page = await app.open("rules");
  const values = {
    games: [own, { id: board, token: ola }, { id: "gonelongago2", token: own.token.replace(/./, "0") }],
    rooms: [ala, ola, teacher].map((token) => ({ id, token })),
    settings: { name: "Ala" },
    puzzles: { "soccer-1": "clean" },
  };
  await page.evaluate((values) => {
    for (const [name, value] of Object.entries(values))
      localStorage.setItem(`quadrille.v1.${name}`, JSON.stringify(value));
  }, values);
  assert.deepEqual((await myGames(page)).sort(), [own.id, board].sort());
  const kept = JSON.stringify(await stored(page));
  assert.deepEqual(
    [ala, ola, teacher, own.token].filter((token) => kept.includes(token)),
    [],
  );
  await page.goto(`r/${id}`);
  await greets(page, "Ala");

  const other = await page.context().newPage();
  await other.goto("me");
  await press(other, "Ola");
  assert.deepEqual(await myGames(other), [board]);
  assert.deepEqual(await call(other, "lib/storage", "recallAll", "puzzles"), {});
  await other.goto(`g/${own.id}`);
  await other.getByRole("heading", { name: "Who is playing?" }).waitFor();
  await assertAccessible(other);
  await press(other, "Just watch");
  await noteSays(other, "You are watching");
  await other.goto(`r/${id}`);
  await greets(other, "Ola");
  await press(other, "Switch player");
  await press(other, "The organiser");
  await other.locator(".boards a").click();
  await press(other, "Room");
  await other.locator(".boards").waitFor();
  await page.reload();
  await greets(page, "Ala");
});

test("a second seat's link, or another name at the door, is somebody else's on this device", async () => {
  const { id, token } = await app.server.call("api/games", { game: "soccer", seats: ["me", "open"], name: "Ala" });
  const joined = await app.server.call(`api/games/${id}/join`, { name: "Ola" });
  const page = await app.open(`g/${id}#key=${token}`);
  await noteSays(page, "Your turn");
  await page.goto(`g/${id}#key=${joined.token}`);
  await noteSays(page, "Ala to play");
  assert.doesNotMatch(page.url(), /key=/);
  await press(page, "More");
  await press(page, "Switch player");
  // It appears under the pointer, where a quick second click is taken for a double tap.
  await page.getByRole("dialog").getByRole("button", { name: "Ala", exact: true }).press("Enter");
  await noteSays(page, "Your turn");

  await page.goto(`r/${(await app.server.call("api/rooms", { game: "soccer" })).id}`);
  await page.getByLabel("Nickname").fill("Ela");
  await press(page, "Join");
  await press(page, "Ela, somebody new");
  await greets(page, "Ela");
  assert.deepEqual(await myGames(page), []);
});

test("whoever played without a name gets one when somebody else comes, and finds their progress by it", async () => {
  const page = await app.open("rules");
  await call(page, "lib/storage", "remember", "lessons/kick", true);
  await page.goto("me");
  await press(page, "Somebody else");
  await page.getByRole("dialog").getByLabel("Name").fill("Ola");
  await page.getByLabel("Who played here until now?").fill("Ala");
  await press(page, "Start");
  await page.getByRole("heading", { name: "Ola" }).waitFor();
  await press(page, "Ala");
  await page.getByRole("heading", { name: "Ala" }).waitFor();
  await page.goto("lessons");
  await page.getByText("Steps done: 1 of 7").waitFor();
});

test("while the server makes no person, games are played all the same, and adopted later", async () => {
  const { id } = await app.server.call("api/games", { game: "soccer", seats: ["open", "me"] });
  const page = await app.open(`g/${id}`);
  const error = { code: "rate-limited", message: "too many" };
  await page.route("**/api/people", (route) => route.fulfill({ status: 429, json: { error } }));
  await call(page, "shell/places", "joinGame", id, "Ala");
  await page.reload();
  await tapSteps(page, "4/6");
  await page.locator(".turns button").waitFor({ state: "attached" });
  assert.deepEqual(await myGames(page), [id]);
  await page.unroute("**/api/people");
  await myGames(page);
  const { games } = await app.server.call("api/me/games", undefined, (await call(page, "shell/person", "me")).token);
  assert.deepEqual(
    games.map((game) => game.id),
    [id],
  );
});

test("an analysis that was changed on two devices, one of them offline, ends with both changes", async () => {
  const phone = await app.open("");
  const study = { record: { game: "soccer", turns: ["0", "1"] } };
  const id = await call(phone, "screens/study/shelf", "saveStudy", study);
  await call(phone, "shell/sync", "syncNow");
  const { code } = await app.server.call(
    "api/me/keys",
    { kind: "link" },
    (await call(phone, "shell/person", "me")).token,
  );
  const laptop = await app.open(`me/add#code=${code}&next=analysis`);
  await laptop.locator("a.entry").click();
  await phone.goto(laptop.url());
  const comment = async (page, text) => {
    await press(page, "Comment");
    await page.getByRole("textbox").fill(text);
    await press(page, "Save");
    await noteSays(page, text);
  };
  await phone.route("**/api/me/**", (route) => route.abort());
  await comment(phone, "On the train");
  await comment(laptop, "At home");
  await call(laptop, "shell/sync", "syncNow");
  await phone.unrouteAll();
  await phone.evaluate(() => dispatchEvent(new Event("online")));
  await noteSays(phone, /On the train\s+At home/);
  await call(phone, "shell/sync", "syncNow");
  await laptop.reload();
  await noteSays(laptop, /On the train\s+At home/);
  assert.deepEqual(Object.keys(await call(laptop, "lib/storage", "recallAll", "studies")), [id]);
});

test("a server that ran on another database for a day costs nobody their key", async () => {
  const page = await app.open("");
  const make = () => call(page, "shell/places", "createGame", { game: "soccer", seats: ["me", "open"] });
  const refuse = async ({ token }) => {
    await page.unrouteAll();
    const refusal = { status: 401, json: { error: { code: "bad-token", message: "unknown" } } };
    await page.route("**/api/**", (route) =>
      route.request().headers().authorization?.endsWith(token) ? route.fulfill(refusal) : route.continue(),
    );
  };
  const first = await make();
  await refuse(first);
  await refuse(await make());
  assert.deepEqual(await myGames(page), [first.id]);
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

test("tabs that write at the same time lose no key, progress or setting", async () => {
  const one = await app.open("rules");
  const other = await one.context().newPage();
  await other.goto("rules");
  const write = (page, tab, setting) =>
    page.evaluate(
      async ([tab, setting]) => {
        const load = (name) => import(new URL(`${name}.js`, document.baseURI));
        const names = [
          "shell/keyring",
          "screens/puzzles/progress",
          "screens/lessons/course",
          "lib/settings",
          "lib/storage",
        ];
        window.app = Object.assign({}, ...(await Promise.all(names.map(load))));
        // Without a pause, so that neither tab hears of the other's writes meanwhile.
        for (let number = 0; number < 100; number++) {
          app.keepLoose({ ring: "games", id: `game${number}`, token: tab, gone: true });
          app.keepResult(`${tab}-${number}`, "clean");
          app.markDone({ name: `${tab}-${number}` });
          app.changeSettings({ [setting]: true });
        }
      },
      [tab, setting],
    );
  await Promise.all([write(one, "one", "sound"), write(other, "other", "confirmTurns")]);
  await one.waitForFunction(() => {
    const counts = [app.looseKeys(), Object.keys(app.results()), Object.keys(app.recallAll("lessons"))].map(
      ({ length }) => length,
    );
    return counts.every((count) => count === 200) && app.settings().sound && app.settings().confirmTurns;
  });
});

/** A beginner's way up: the first screen, tips, the coach, the ladder and a game's key moment. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, idOn, noteSays, PHONE, press, useApp } from "./support/app.js";
import { tapSteps } from "./support/board.js";
import { misfits } from "./support/fit.js";
import { followHint } from "./support/study.js";

const app = useApp();
const LANGUAGES = ["en", "hu", "pl", "uk"];
const AGAINST_SNAIL = { seats: ["me", "engine:1"] };
/** Blue wins with b1-d1/d4. */
const WIN_AT_HAND = "amazons:board=3*x/4*/5/5/1o3";

const openGame = async (spec, more = AGAINST_SNAIL) => app.open((await app.server.game(spec, "", more)).path);
const playDue = (page, game) => page.getByRole("button", { name: game }).click();
const firstTurnIs = (page, turn) =>
  page.locator(".turns button").first().getByText(turn).waitFor({ state: "attached" });

/** Gives the token with which the page opens its next game. */
async function tokenOf(page) {
  const request = await page.waitForRequest((sent) => /games\/\w+\?/.test(sent.url()) && sent.headers().authorization);
  return request.headers().authorization.split(" ")[1];
}

/** Plays a game to its end at full strength, as another device could. */
async function winElsewhere(id, token) {
  for (;;) {
    const { game, turns, status, yours } = await app.server.call(`api/games/${id}`, undefined, token);
    if (status.over) return assert.deepEqual([status.winner], yours);
    if (status.to_move !== yours[0]) continue;
    const { turn } = await app.server.call("api/advice", { game, turns, level: 8 });
    await app.server.call(`api/games/${id}/turns`, { ply: turns.length, turn }, token);
  }
}

test("the first screen offers to play, learn, solve and carry on without scrolling, in every language", async () => {
  const page = await app.open("");
  const asked = tokenOf(page);
  await playDue(page, "Amazons");
  const token = await asked;
  for (let count = 0; count < 8; count++)
    await app.server.call("api/games", { game: "soccer", ...AGAINST_SNAIL }, token);
  await page.goto("./");
  for (const language of LANGUAGES) {
    await page.locator(".masthead button").last().click();
    await Promise.all([page.waitForEvent("load"), page.locator("dialog select").first().selectOption(language)]);
    for (const part of [".play-due >> nth=-1", ".tile[href=lessons]", ".tile[href=puzzles]", "a.resume >> nth=0"]) {
      const { y, height } = await page.locator(part).boundingBox();
      assert.ok(y + height <= PHONE.viewport.height, `${part} in ${language}`);
    }
  }
});

test("a card's code that is typed on the first screen goes into no request's address", async () => {
  const page = await app.open("");
  const addresses = [];
  page.on("request", (request) => addresses.push(request.url()));
  for (const [code, path] of Object.entries({ "K7M2-X4H-9PCA": "card", "K7M2-X4HA-9PCA-2222-3333": "me/add" })) {
    await press(page, "Have a code?");
    await page.keyboard.insertText(code);
    await page.keyboard.press("Enter");
    await page.waitForURL(`**/${path}`);
    await page.goBack();
  }
  assert.doesNotMatch(addresses.join(), /k7m2/i);
});

test("a first game tells each rule once, when it matters, and never moves the board", async () => {
  const page = await app.open("");
  await playDue(page, "Amazons");
  await noteSays(page, "Your amazons have your mark");
  await page.getByRole("heading", { name: "Amazons · Head start" }).waitFor();
  const board = await page.locator(".surface").boundingBox();
  await tapSteps(page, "b1");
  await noteSays(page, "as far as you like");
  await tapSteps(page, "b2");
  await noteSays(page, "Now she shoots an arrow");
  await assertAccessible(page);
  assert.deepEqual(await page.locator(".surface").boundingBox(), board);
  await tapSteps(page, "b1");
  await noteSays(page, "Whoever cannot move loses");
  await page.reload();
  await noteSays(page, "Whoever cannot move loses");

  await page.goto((await app.server.game("soccer:halfway", "", AGAINST_SNAIL)).path);
  await noteSays(page, "Tap a dot to kick");
  await tapSteps(page, "4/6");
  await noteSays(page, /no line may be drawn twice|Did you see that bounce/);
});

test("every tip fits under the board of the narrowest phone", async () => {
  const page = await openGame("soccer");
  await page.setViewportSize({ width: 320, height: 640 });
  await noteSays(page, "Tap a dot");
  const tips = (await app.server.call("api/catalogue")).games.flatMap(({ about }) => about.tips ?? []);
  for (const language of LANGUAGES) {
    const messages = await app.server.call(`api/messages/${language}`);
    for (const { text } of tips) {
      const words = [messages["game.your-turn"], ` ${messages[text].replace("{mark}", "O")}`];
      await page.locator(".note").evaluate((note, words) => {
        for (const [index, part] of words.entries()) note.children[index].textContent = part;
      }, words);
      assert.deepEqual(await misfits(page), []);
    }
  }
});

test("wins from both seats earn the next level, also when they come while the page is closed", async () => {
  const page = await app.open("");
  const asked = tokenOf(page);
  await playDue(page, /Paper soccer Snail/);
  const [first, token] = [await idOn(page), await asked];
  await page.goto("about:blank");
  await winElsewhere(first, token);
  await page.goto("./ladder/soccer");
  await page.getByRole("img", { name: "Blue: won alone" }).waitFor();
  await assertAccessible(page);

  await press(page, "Play: Snail");
  await page.locator(".player.seat-2", { hasText: "You" }).waitFor();
  await followHint(page);
  await page.locator(".turns button").nth(1).waitFor();
  await winElsewhere(await idOn(page), token);
  await noteSays(page, /You win, with help!.*Next up: Chick/);
  await press(page, "Next level");
  await page.locator(".player.seat-2", { hasText: /Chick.*level 2/ }).waitFor();
  await page.goto("./ladder/soccer");
  await page.getByRole("img", { name: "Red: won with help" }).waitFor();
  await page.goto("./new?game=soccer");
  assert.equal(await page.getByRole("combobox", { name: "Red" }).inputValue(), "engine:2");
});

test("the coach asks before a win is missed, shows it, and the game is then won with help", async () => {
  const page = await openGame(WIN_AT_HAND);
  await tapSteps(page, "b1 a1 a2");
  await noteSays(page, "Look again? You can win right now.");
  await assertAccessible(page);
  await press(page, "Show me");
  await noteSays(page, "This turn wins.");
  await press(page, "Let me try");
  await page.locator(".sketch.hint").waitFor({ state: "attached" });
  await tapSteps(page, "b1 d1 d4");
  await noteSays(page, "You win, with help!");

  await press(page, "Key moment");
  await noteSays(page, "no mistake of yours");
  await tapSteps(page, "b1 d1 d4");
  await noteSays(page, "That is it!");
});

test("the coach plays out how a turn would lose, and asks only once about an own goal", async () => {
  const page = await openGame("soccer:size=4x4");
  await tapSteps(page, "2/1");
  await noteSays(page, "the other side can win at once");
  await press(page, "Show me");
  await page.locator(".stroke.seat-2").nth(1).waitFor({ state: "attached" });
  await press(page, "Look again");
  await noteSays(page, "Your turn");
  assert.equal(await page.locator(".stroke").count(), 0);

  await page.goto((await app.server.game("soccer:size=4x4,line=0/1-4/1", "", AGAINST_SNAIL)).path);
  await tapSteps(page, "2/1 1/0 2/-1");
  await noteSays(page, "Look again? That is an own goal.");
  await press(page, "Play anyway");
  await noteSays(page, "Snail wins!");
});

test("the key moment of a lost game plays out why, and takes a better turn", async () => {
  const page = await app.open((await app.server.game("soccer:size=4x4", "4 53")).path);
  await noteSays(page, "Red wins!");
  await press(page, "Key moment");
  await noteSays(page, "Blue The other side has a strong answer");
  await press(page, "Why?");
  await noteSays(page, "This lets them score");
  await page.locator(".stroke.seat-2").nth(1).waitFor({ state: "attached" });
  await page.getByRole("button", { name: "Try again" }).press("Enter");
  await followHint(page, "Show me");
  await noteSays(page, "Much better!");
  await assertAccessible(page);
  await press(page, "Rematch");
  await noteSays(page, "New colours");
});

test("a turn is played when the coach fails, is late, or is left behind", async () => {
  const page = await app.open("");
  for (const mishap of ["fails", "late", "left"]) {
    const { id, path } = await app.server.game(WIN_AT_HAND, "", AGAINST_SNAIL);
    await page.route("**/api/coach", (route) => mishap === "fails" && route.abort(), { times: 1 });
    await page.goto(path);
    const sent = page.waitForResponse(`**/api/games/${id}/turns?*`);
    await tapSteps(page, "b1 a1 a2");
    if (mishap === "left") await page.locator(".wordmark").dispatchEvent("click");
    assert.equal((await (await sent).json()).turns[0], "b1-a1/a2");
  }
});

test("the coach is switched by the player, and keeps out of games between people and without hints", async () => {
  const page = await openGame(WIN_AT_HAND, { seats: ["me", "engine:4"] });
  await press(page, "More");
  await press(page, "Switch the coach on");
  await tapSteps(page, "b1 a1 a2");
  await press(page, "Play anyway");
  await firstTurnIs(page, "b1-a1/a2");
  for (const more of [{ ...AGAINST_SNAIL, hints: false }, { seats: ["me", "open"] }, {}]) {
    await page.goto((await app.server.game(WIN_AT_HAND, "", more)).path);
    await tapSteps(page, "b1 a1 a2");
    await firstTurnIs(page, "b1-a1/a2");
  }
});

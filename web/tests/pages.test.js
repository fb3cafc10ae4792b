/** The home page, the rules and the settings. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, DESKTOP, noteSays, PHONE, press, useApp } from "./support/app.js";
import { doubleTap } from "./support/board.js";

const app = useApp([], { bundled: false });

test("every preset and rule of every guide is a legal position, under its written spec", async () => {
  for (const { about } of (await app.server.call("api/catalogue")).games) {
    for (const { game, after } of [...about.presets, ...(about.head_starts ?? []), ...about.rules]) {
      const position = await app.server.call("api/position", { game, turns: after?.split(" ") });
      assert.equal(position.game, game);
    }
  }
});

for (const [look, device] of Object.entries({ light: PHONE, dark: { ...DESKTOP, colorScheme: "dark" } })) {
  test(`the home page and the rules are illustrated and accessible: ${look}`, async () => {
    const page = await app.open("", device);
    for (const link of [null, "Paper soccer: the rules", "Amazons"]) {
      if (link) await press(page, link);
      if (link) await page.getByRole("heading", { level: 1, name: link }).waitFor();
      await page.waitForFunction(() => !document.querySelector(".frame:empty"));
      assert.ok((await page.locator(".picture").count()) >= 9);
      await assertAccessible(page);
    }
    await page.goto((await app.server.game("amazons", "d1-d7/g7")).path);
    await noteSays(page, "Red to play");
    await assertAccessible(page);
  });
}

test("a wrong address or spec gets a page that says so", async () => {
  const page = await app.open("g/nosuchgame00");
  await page.getByText("There is nothing at this address").waitFor();
  await assertAccessible(page);
  await page.goto("new?game=soccer:size=7x9");
  await page.getByText("size=7x9").waitFor();
});

test("the paper follows the device until it is chosen", async () => {
  const page = await app.open("rules", { ...PHONE, colorScheme: "dark" });
  const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const dark = await paper();
  await press(page, "Menu and settings");
  await assertAccessible(page);
  await page.getByRole("combobox", { name: "Paper" }).selectOption("light");
  const light = await paper();
  assert.notEqual(light, dark);
  await page.reload();
  await page.getByRole("heading", { level: 1 }).waitFor();
  assert.equal(await paper(), light);
});

test("a game that is taken off the home page can be brought back, at once or later", async () => {
  const games = [await app.server.game("soccer", "0"), await app.server.game("amazons")];
  const page = await app.open(games[0].path);
  await page.goto(games[1].path);
  await noteSays(page, "Blue to play");
  await press(page, "Quadrille");
  const cards = page.locator("a.resume");
  await cards.nth(1).waitFor();
  const place = await cards.nth(1).boundingBox();
  await doubleTap(page.getByRole("button", { name: "Take off this list" }).first());
  assert.deepEqual(await cards.boundingBox(), place);
  await assertAccessible(page);
  await press(page, "Undo");
  await page.reload();
  await cards.nth(1).waitFor();

  await press(page, "Take off this list");
  await page.reload();
  await cards.waitFor();
  await press(page, "My games");
  await page.locator(`.listed a.resume[href$="${games[1].id}"]`).click();
  await noteSays(page, "Blue to play");
  await press(page, "Quadrille");
  await cards.nth(1).waitFor();
});

test("a style sheet that was lost in an outage is fetched again", async () => {
  const page = await app.open("new");
  await page.route("**/style/pages.css", (route) => route.abort(), { times: 1 });
  const styled = () => [...document.styleSheets].some(({ href }) => href?.endsWith("/pages.css"));
  const goHome = () => page.locator(".masthead a").first().click();
  await Promise.all([page.waitForEvent("requestfailed"), goHome()]);
  await page.locator(".hero").waitFor();
  await page.goBack();
  await goHome();
  await page.locator(".hero").waitFor();
  assert.ok(await page.evaluate(styled));
});

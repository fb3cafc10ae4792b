/** Strangers who meet in the lobby. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { assertAccessible, idOn, press, useApp } from "./support/app.js";

const app = useApp(["--trusted-proxy", "127.0.0.1"]);

const listed = async (token) => (await app.server.call("api/challenges", undefined, token)).challenges;

async function untilListed(count, token) {
  while ((await listed(token)).length !== count) await setTimeout(50);
}

test("two who press the button meet, and a wait ends with its page or with the computer", async () => {
  const [ala, ola] = await Promise.all([app.open(""), app.open("lobby")]);
  const find = (page) => page.getByRole("button", { name: "Find an opponent" }).press("Enter");
  await ala.locator(".lobby-door a").click();
  await ala.getByLabel("Your name").fill("<b>Ala</b>");
  await find(ala);
  await ola.locator(".challenges li", { hasText: "<b>Ala</b>" }).waitFor();
  const news = await ola.getByRole("button", { name: "1 open challenge" }).boundingBox();
  assert.ok(news.y + news.height < ola.viewportSize().height, "somebody who waits is seen without scrolling");
  await assertAccessible(ala);
  await find(ola);
  const id = await idOn(ala);
  assert.equal(await idOn(ola), id);

  const mover = (await app.server.call(`api/games/${id}`)).seats[0].name === "<b>Ala</b>" ? ala : ola;
  await mover.locator(".tools").getByRole("button", { name: "Say" }).waitFor();
  await mover.getByRole("link", { name: "Quadrille" }).click();
  await mover.locator(`.hero + .shelf a[href="g/${id}"]`).waitFor();

  await Promise.all([ala, ola].map((page) => page.goto("./lobby")));
  await Promise.all([ala.waitForRequest(/\/wait$/), find(ala)]);
  await untilListed(1);
  await ala.close();
  await untilListed(0);

  await find(ola);
  await untilListed(1);
  await press(ola, "Play the computer");
  const { seats, rated } = await app.server.call(`api/games/${await idOn(ola)}`);
  assert.deepEqual([seats.map(({ kind }) => kind).sort(), rated, await listed()], [["engine", "human"], true, []]);
});

test("a challenge to one person is on their first page, where they can block its maker and undo that", async () => {
  const rival = await app.server.call("api/people", { name: "Rival" });
  const page = await app.open(`people/${rival.id}`);
  await press(page, "Challenge");
  await page.getByRole("heading", { name: "Challenge: Rival" }).waitFor();
  await page.getByRole("button", { name: "Send the challenge" }).press("Enter");
  await untilListed(1, rival.token);
  const [sent] = await listed(rival.token);
  await page.getByRole("link", { name: "Quadrille" }).click();
  await untilListed(0, rival.token);

  await app.server.call("api/challenges", { game: "amazons", to: sent.by.id }, rival.token);
  await page.reload();
  assert.equal((await app.server.call(`api/challenges/${sent.id}`, undefined, rival.token)).state, "withdrawn");
  await press(page, "More about this challenge");
  await page.getByRole("button", { name: "Block" }).press("Enter");
  await page.locator(".challenges").waitFor({ state: "detached" });
  await page.getByRole("button", { name: "Undo" }).press("Enter");
  await page.getByRole("button", { name: "Accept" }).press("Enter");
  assert.equal((await app.server.call(`api/games/${await idOn(page)}`)).game, "amazons");
});

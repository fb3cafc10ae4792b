/** Earning a rating, and choosing who sees it. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { gainText, isRatable, levelNear, ratingText } from "../screens/ratings/boards.js";
import { assertAccessible, idOn, press, useApp } from "./support/app.js";

const app = useApp();

test("ratings are written as whole numbers that add up, and the nearest level is found", () => {
  const guide = { rated: { boards: ["first", "second"], levels: [800, 1100, 1500] } };
  assert.deepEqual(
    [110, 110.1].map((deviation) => ratingText({ rating: 1662.3, deviation })),
    ["1662", "1662?"],
  );
  assert.deepEqual([gainText(1500.6, 0.2), gainText(1500.4, 0.8), gainText(1337.7, -162.3)], ["+1", "±0", "−162"]);
  assert.deepEqual(
    [0, 1290, 1310, 4000].map((rating) => levelNear(guide, rating)),
    [1, 2, 3, 3],
  );
  const ratable = [isRatable(guide, "second"), isRatable(guide, "second", true), isRatable({}, "first")];
  assert.deepEqual(ratable, [true, false, false]);
});

test("a lone player earns a rating from the computer, and can hide their profile", async () => {
  const page = await app.open("ratings");
  await assertAccessible(page);
  await page.locator(".rated-levels button").nth(3).click();
  const id = await idOn(page);
  await page.getByText("1500?").waitFor();
  const token = await page.evaluate(async () => (await import("./shell/person.js")).me().token);
  await app.server.call(`api/games/${id}/resign`, {}, token);
  await press(page, "Your rating: 1325? (−175)");

  await page.getByRole("img", { name: "from 1500 to 1325" }).waitFor();
  assert.deepEqual(await page.locator(".opponents td").allTextContents(), ["0", "0", "1"]);
  await assertAccessible(page);
  const visitor = await app.open(new URL(page.url()).pathname.slice(1));
  await visitor.getByText("1325? after 1 game").waitFor();
  await Promise.all([page.waitForResponse("**/api/me"), page.getByRole("checkbox").uncheck()]);
  await visitor.reload();
  await visitor.getByRole("heading", { name: "No profile to show" }).waitFor();
});

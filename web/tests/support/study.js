/** Whole turns and hints on the study pages. */
import { readFileSync } from "node:fs";
import { gesturesOf } from "../../board/walk.js";
import { press } from "./app.js";
import { tapSteps } from "./board.js";

/**
 * Taps a written turn on the board.
 *
 * @param {import("playwright-core").Page} page
 * @param {import("./server.js").Server} server
 * @param {{ game: string, turns: string[] }} position
 * @param {string} turn
 */
export async function tapTurn(page, server, position, turn) {
  const { steps } = await server.call("api/position", position);
  const gestures = gesturesOf(steps, turn).slice(steps.nodes[0].at ? 1 : 0);
  await tapSteps(page, gestures.map(({ name }) => name).join(" "));
}

/**
 * Asks for a hint, and taps the steps that a screen reader would hear.
 *
 * @param {import("playwright-core").Page} page
 * @param {string} [button]
 */
export async function followHint(page, button = "Hint") {
  await page.locator(".target").first().waitFor();
  await press(page, button);
  const heard = await page.locator("[role=log] p:last-child", { hasText: "Hint:" }).textContent();
  const places = [...heard.matchAll(/\d+\/-?\d+|\b[a-t]\d+/g)].map(([name]) => name);
  await tapSteps(page, places.slice(heard.includes("/") ? 1 : 0).join(" "));
}

/**
 * The record that a study page exports.
 *
 * @param {import("playwright-core").Page} page
 */
export async function exportedJson(page) {
  await press(page, "More");
  await press(page, "Export the record");
  await page.getByRole("combobox", { name: "Format" }).selectOption("JSON");
  await page.waitForFunction(() => document.querySelector("dialog textarea")?.value.startsWith("{"));
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
  await press(page, "Close");
  return JSON.parse(readFileSync(await download.path(), "utf8"));
}

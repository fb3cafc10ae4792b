/** Chromium, and the checks that every page must pass. */
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import axe from "axe-core";
import { chromium } from "playwright-core";

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

/** A name for loopback under which pages are plain HTTP and no secure context, as on a school's network. */
export const SCHOOL_HOST = "school.test";

export const PATIENCE_MS = Number(process.env.QUADRILLE_PATIENCE_MS ?? 60_000);

/** The headless shell comes first: it runs the tests in two thirds of the time. */
const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome", "chrome.exe"];

/**
 * @param {string[]} names What the program may be called on the PATH.
 * @param {string} variable Names it where it is elsewhere.
 */
export function findProgram(names, variable) {
  const onPath = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  const program = process.env[variable] ?? onPath.find(existsSync);
  if (!program) throw new Error(`${names[0]} is not on the PATH: run scripts/install-test-tools, or set ${variable}`);
  return program;
}

export function launchBrowser() {
  const executablePath = findProgram(NAMES, "QUADRILLE_BROWSER");
  const rules = `MAP ${SCHOOL_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost`;
  return chromium.launch({
    executablePath,
    args: [`--host-resolver-rules=${rules}`, "--no-proxy-server", "--disable-gpu"],
  });
}

/**
 * Collects a page's exceptions, logged errors (such as a missing message) and requests to other hosts.
 *
 * @param {import("playwright-core").Page} page
 * @param {string} origin
 * @param {string[]} faults
 */
export function watchForFaults(page, origin, faults) {
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => {
    // The browser logs each refused or failed request, and tests bring those about on purpose.
    const network = /^(Failed to load resource|WebSocket connection)/.test(message.text());
    if (message.type() === "error" && !network) faults.push(message.text());
  });
  page.on("request", (request) => {
    const url = request.url();
    if (url.startsWith("http") && !url.startsWith(origin)) faults.push(`a request to another host: ${url}`);
  });
}

/**
 * Fails on anything that axe finds on the screen as it stands, or if the page scrolls sideways.
 *
 * @param {import("playwright-core").Page} page
 */
export async function assertAccessible(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const found = await page.evaluate(async () => {
    const { violations } = await window.axe.run({ resultTypes: ["violations"], preload: false });
    const wide = document.documentElement.scrollWidth > document.documentElement.clientWidth;
    return [
      ...violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target}: ${node.failureSummary}`)),
      ...(wide ? ["the page is wider than the screen"] : []),
    ];
  });
  assert.deepEqual(found, [], `${page.url()}\n${found.join("\n")}`);
}

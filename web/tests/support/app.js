/** One server and one browser for the tests of a file. */
import assert from "node:assert/strict";
import { after, afterEach, before } from "node:test";
import { launchBrowser, PHONE, watchForFaults } from "./browser.js";
import { serveBundle } from "./bundle.js";
import { Server } from "./server.js";

export { assertAccessible, DESKTOP, PHONE, SCHOOL_HOST } from "./browser.js";

const PATIENCE_MS = Number(process.env.QUADRILLE_PATIENCE_MS ?? 60_000);

/**
 * Call it once, at the top of a test file. A test fails if one of its pages throws or logs an error.
 *
 * @param {string[]} [flags] More flags for `quadrille serve`.
 * @param {{ bundled?: boolean }} [options] Without the bundle, pages fetch each module from the server, as users' do.
 */
export function useApp(flags, { bundled = true } = {}) {
  const server = new Server(flags);
  const faults = [];
  let browser;

  before(async () => {
    [browser] = await Promise.all([launchBrowser(), server.start()]);
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((profile) => profile.close()));
    assert.deepEqual(faults.splice(0), []);
  });
  after(() => Promise.all([browser?.close(), server.remove()]));

  return {
    server,

    /**
     * Opens a page in a clean profile. Its `goto` takes paths relative to the app.
     *
     * @param {string} path Such as `rules/soccer`.
     * @param {import("playwright-core").BrowserContextOptions & { host?: string }} [device] A phone by default.
     * @returns {Promise<import("playwright-core").Page>}
     */
    async open(path, { host = "127.0.0.1", ...device } = PHONE) {
      const baseURL = `http://${host}:${server.port}/`;
      const profile = await browser.newContext({ baseURL, locale: "en-GB", reducedMotion: "reduce", ...device });
      profile.setDefaultTimeout(PATIENCE_MS);
      if (bundled) await serveBundle(profile);
      const page = await profile.newPage();
      watchForFaults(page, baseURL, faults);
      await page.goto(`./${path}`);
      await page.locator("main > :not(noscript)").first().waitFor();
      return page;
    },
  };
}

/**
 * Presses the button or link of exactly that name.
 *
 * @param {import("playwright-core").Page | import("playwright-core").Locator} within
 * @param {string | RegExp} name
 */
export function press(within, name) {
  const named = { name, exact: true };
  return within.getByRole("button", named).or(within.getByRole("link", named)).first().click();
}

/**
 * Waits until the note under the board holds some words.
 *
 * @param {import("playwright-core").Page} page
 * @param {string | RegExp} words
 */
export function noteSays(page, words) {
  return page.locator(".note", { hasText: words }).waitFor();
}

/**
 * Waits until the page lists exactly these turns.
 *
 * @param {import("playwright-core").Page} page
 * @param {string} turns With spaces between them.
 */
export function turnsAre(page, turns) {
  return page.waitForFunction(
    (turns) =>
      [...document.querySelectorAll(".turns button")].map((turn) => turn.lastChild.textContent).join(" ") === turns,
    turns,
  );
}

/**
 * The id of the game or room on a page, once it is there.
 *
 * @param {import("playwright-core").Page} page
 * @param {"g" | "r"} [kind]
 */
export async function idOn(page, kind = "g") {
  const pattern = new RegExp(`/${kind}/([\\w-]+)`);
  await page.waitForURL(pattern, { waitUntil: "commit" });
  return page.url().match(pattern)[1];
}

/** The offline app on the plainest of static hosts: under a sub-path, with no fallback page and no type for wasm. */
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join, sep } from "node:path";
import { after, afterEach, before } from "node:test";
import { gzipSync } from "node:zlib";
import { launchBrowser, PHONE, watchForFaults } from "./browser.js";
import { ROOT } from "./server.js";

const FOLDER = process.env.QUADRILLE_APP ?? join(ROOT, "target", "app");
const SUB_PATH = "/school/class%204b/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const PATIENCE_MS = Number(process.env.QUADRILLE_PATIENCE_MS ?? 60_000);

/** The built app's files by name. */
export function builtFiles() {
  if (!existsSync(join(FOLDER, "sw.js"))) throw new Error(`${FOLDER} is missing: run "cargo xtask app"`);
  const names = readdirSync(FOLDER, { recursive: true }).filter((name) => statSync(join(FOLDER, name)).isFile());
  return new Map(names.map((name) => [name.replaceAll(sep, "/"), readFileSync(join(FOLDER, name))]));
}

/** @param {Buffer[]} contents */
export function compressedSize(contents) {
  return contents.reduce((sum, content) => sum + gzipSync(content).length, 0);
}

export class StaticHost {
  files = builtFiles();
  /** While set, every connection is cut, whether a page or a service worker made it. */
  down = false;
  /** The name of each file sent. */
  sent = [];
  #server = createServer((request, response) => {
    if (this.down) return request.socket.destroy();
    const [path] = request.url.split("?");
    const name = path.startsWith(SUB_PATH) && (path.slice(SUB_PATH.length) || "index.html");
    if (!this.files.has(name)) return response.writeHead(404).end();
    this.sent.push(name);
    response.writeHead(200, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(this.files.get(name));
  });

  async start() {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
  }

  url(host = "127.0.0.1") {
    return `http://${host}:${this.#server.address().port}${SUB_PATH}`;
  }

  stop() {
    this.#server.close();
    this.#server.closeAllConnections();
  }
}

/** Call it once, at the top of a test file. A test fails if one of its pages throws or logs an error. */
export function useStaticApp() {
  const site = new StaticHost();
  const { files } = site;
  const faults = [];
  let browser;

  before(async () => {
    [browser] = await Promise.all([launchBrowser(), site.start()]);
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((profile) => profile.close()));
    Object.assign(site, { files, down: false, sent: [] });
    assert.deepEqual(faults.splice(0), []);
  });
  after(() => Promise.all([browser?.close(), site.stop()]));

  return {
    site,

    /**
     * Opens a page on a phone, in a clean profile.
     *
     * @param {string} path Such as `#/rules`.
     * @param {import("playwright-core").BrowserContextOptions & { host?: string, first?: () => void }} [options]
     *   `first` runs in each page before its own scripts.
     */
    async open(path, { host, first, ...options } = {}) {
      const baseURL = site.url(host);
      const profile = await browser.newContext({
        baseURL,
        locale: "en-GB",
        reducedMotion: "reduce",
        ...PHONE,
        ...options,
      });
      profile.setDefaultTimeout(PATIENCE_MS);
      profile.on("page", (page) => watchForFaults(page, baseURL, faults));
      if (first) await profile.addInitScript(first);
      const page = await profile.newPage();
      await page.goto(path || "./");
      await page.locator("main > :not(noscript)").first().waitFor();
      return page;
    },

    /** Visits the app once, cuts the network, and opens the app again in a new tab. */
    async openOffline() {
      const visit = await this.open("");
      await visit.getByText("works with the network off").waitFor();
      site.down = true;
      await visit.context().setOffline(true);
      const page = await visit.context().newPage();
      await visit.close();
      await page.goto("./");
      return page;
    },
  };
}

/**
 * Sets a game up and starts it.
 *
 * @param {import("playwright-core").Page} page
 * @param {string} game A spec.
 * @param {Record<string, string>} [choices] Values by the names of their lists.
 */
export async function startGame(page, game, choices = { Red: "me" }) {
  await page.goto(`#/new?${new URLSearchParams({ game })}`);
  for (const [name, value] of Object.entries(choices)) await page.getByRole("combobox", { name }).selectOption(value);
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await page.locator(".turns").waitFor({ state: "attached" });
}

/**
 * Calls the engine in its worker.
 *
 * @param {import("playwright-core").Page} page
 * @param {string} path
 * @param {object} body
 */
export function askWorker(page, path, body) {
  return page.evaluate(
    async ([path, body]) => {
      const load = (name) => import(new URL(`host/offline/${name}.js`, document.baseURI));
      const [{ inWorker }, { read }] = await Promise.all([load("engine"), load("module")]);
      return read(await inWorker(path, body));
    },
    [path, body],
  );
}

/**
 * Calls a route of the page's host, with POST if there is a body. A refusal is given, not thrown.
 *
 * @param {import("playwright-core").Page} page
 * @param {string} path
 * @param {object} [body]
 * @param {"json" | "text"} [as]
 */
export function askHost(page, path, body, as = "json") {
  return page.evaluate(
    async ([path, body, as]) => {
      const { host } = await import(new URL("host/index.js", document.baseURI));
      const refusal = ({ status, code, message, detail }) => ({ status, code, message, detail });
      return host.request(body ? "POST" : "GET", path, { body, as }).catch(refusal);
    },
    [path, body, as],
  );
}

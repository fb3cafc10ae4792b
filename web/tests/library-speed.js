/**
 * Times a library of many games in Chromium, on a server with its default limits.
 *
 *     QUADRILLE_BINARY=target/release/quadrille node web/tests/library-speed.js RECORDS [GAMES] [SLOWDOWN]
 *
 * The games of the PGN file are repeated with other dates, so that none is a duplicate. SLOWDOWN throttles the page's
 * processor: 4 is what Lighthouse takes for a phone.
 */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launchBrowser, PHONE } from "./support/browser.js";
import { Server } from "./support/server.js";

const [records, count = 30_000, slowdown = 4] = process.argv.slice(2);
const games = readFileSync(records, "utf8").split(/(?=\[Event )/);
const copy = (_, index) => {
  const year = 1900 + Math.floor(index / games.length);
  return `${games[index % games.length].replace(/(?<=\[Date ")\d+/, year).trim()}\n\n`;
};
const folder = mkdtempSync(join(tmpdir(), "quadrille-library-"));
const path = join(folder, "games.pgn");
writeFileSync(path, Array.from({ length: count }, copy).join(""));

const server = new Server();
const [browser] = await Promise.all([launchBrowser(), server.start()]);
try {
  const page = await browser.newPage({ ...PHONE, locale: "en-GB" });
  page.setDefaultTimeout(600_000);
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: Number(slowdown) });
  let requests = 0;
  page.on("request", (request) => {
    requests += Number(request.url().includes("api/library/"));
  });
  const time = async (what, work) => {
    const [start, before] = [performance.now(), requests];
    await work();
    console.log(`${what}: ${Math.round(performance.now() - start)} ms, ${requests - before} requests`);
  };
  const listed = () => page.getByRole("heading", { name: `${Number(count).toLocaleString("en")} games` }).waitFor();
  const open = (query = "") => page.goto(`http://127.0.0.1:${server.port}/library${query}`);
  const add = async () => {
    await page.locator("input[type=file]").setInputFiles(path);
    await page.getByRole("heading", { name: "What was read" }).waitFor();
    await listed();
  };
  await open();
  await time("import", add);
  await time("open the page", () => open().then(listed));
  await time("import again, all duplicates", add);
  await time("open the page at a position", async () => {
    await open("?game=soccer&after=0+2");
    await page.locator(".entry").first().waitFor();
  });
  await time("the explorer's question", () =>
    page.evaluate(async () => {
      const load = (path) => import(new URL(path, document.baseURI));
      const [{ gamesAt }, { host }] = [await load("screens/library/games.js"), await load("host/index.js")];
      await gamesAt((await host.position("soccer", ["0"])).keys);
    }),
  );
  await open().then(listed);
  await time("export as PGN", async () => {
    await page.getByRole("button", { name: "Export all" }).click();
    await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: "PGN" }).click()]);
  });
  const { usage } = await page.evaluate(() => navigator.storage.estimate());
  console.log(`stored: ${Math.round(usage / 1e6)} MB`);
} finally {
  await Promise.all([browser.close(), server.remove()]);
  rmSync(folder, { recursive: true });
}

/** A short game of each kind in Firefox and in WebKit, which is Safari's engine. */
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { PATIENCE_MS } from "./support/browser.js";
import { launchFirefox, launchWebKit } from "./support/other-browsers.js";
import { Server } from "./support/server.js";
import { SLOW } from "./support/slow.js";

const server = new Server();
before(() => server.start());
after(() => server.remove());

const BROWSERS = [
  { name: "Firefox", launch: launchFirefox },
  { name: "WebKit", launch: launchWebKit, unfit: process.platform !== "linux" && "WebKitGTK's driver needs Linux" },
];
const INKS = { light: "rgb(35, 42, 59)", dark: "rgb(233, 230, 220)" };

/** Runs a script in the page until it gives something. */
async function until(browser, script, argument) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await pause(50)) {
    const found = await browser.run(script, argument);
    if (found) return found;
  }
  assert.fail(`${script} gave nothing on a page that says: ${await browser.run(() => document.body.textContent)}`);
}

/** The middle of the first such element, in the page, once a click there would reach it or its board. */
function middleOf(selector) {
  const element = document.querySelector(selector);
  if (!element) return null;
  const { x, y, width, height } = element.getBoundingClientRect();
  const mark = element.getScreenCTM?.();
  const middle = (mark ? [mark.e, mark.f] : [x + width / 2, y + height / 2]).map(Math.round);
  return (element.closest(".surface") ?? element).contains(document.elementFromPoint(...middle)) && middle;
}

/** Takes the first legal step, and plays on through every warning, until there is a result. */
async function playOut(browser) {
  const next = ".target, .note.warning + .choices .button, .note.result";
  for (let clicks = 0; clicks < 300; clicks += 1) {
    const place = await until(browser, middleOf, next);
    const result = await browser.run(() => document.querySelector(".note.result")?.textContent);
    if (result) return result;
    await browser.click(...place);
  }
  assert.fail("the clicks do not bring the game to an end");
}

for (const { name, launch, unfit } of BROWSERS) {
  const skip = unfit || SLOW.skip;
  test(`in ${name}, both games are set up, seen in both themes and played to the end`, { skip }, async (context) => {
    const browser = await launch();
    context.after(browser.close);
    for (const game of ["soccer:size=4x4", "amazons:board=o2x/4/****/****"]) {
      await browser.visit(`http://127.0.0.1:${server.port}/new?game=${game}`);
      await browser.click(...(await until(browser, middleOf, ".setup-go .primary")));
      await until(browser, middleOf, ".desk .target");
      for (const [theme, ink] of Object.entries(INKS)) {
        const drawnIn = (theme) => {
          document.documentElement.dataset.theme = theme;
          return getComputedStyle(document.querySelector(".surface .border")).stroke;
        };
        assert.equal(await browser.run(drawnIn, theme), ink);
      }
      assert.match(await playOut(browser), /wins?/);
      const id = await browser.run(() => location.pathname.split("/").at(-1));
      const { status, turns } = await server.call(`api/games/${id}`);
      assert.ok(status.over && turns.length > 1, `${game}: ${turns}`);
    }
  });
}

/**
 * Firefox and WebKit as the system has them. Playwright drives only its own builds of those, so each has another client.
 *
 * @typedef {object} Browser
 * @property {(address: string) => Promise<unknown>} visit
 * @property {(script: Function, argument?: unknown) => Promise<any>} run
 * @property {(x: number, y: number) => Promise<unknown>} click
 * @property {() => Promise<unknown>} close
 */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import puppeteer from "puppeteer-core";
import { Builder } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { findProgram, PATIENCE_MS, PHONE } from "./browser.js";

/** @returns {Promise<Browser>} */
export async function launchFirefox() {
  const executablePath = findProgram(["firefox-esr", "firefox"], "QUADRILLE_FIREFOX");
  const firefox = await puppeteer.launch({
    browser: "firefox",
    executablePath,
    defaultViewport: PHONE.viewport,
    timeout: PATIENCE_MS,
    extraPrefsFirefox: { "intl.accept_languages": "en", "network.proxy.type": 0 },
  });
  const page = await firefox.newPage();
  return {
    visit: (address) => page.goto(address, { timeout: PATIENCE_MS }),
    run: (script, argument) => page.evaluate(script, argument),
    click: (x, y) => page.mouse.click(x, y),
    close: () => firefox.close(),
  };
}

/** @returns {Promise<Browser>} */
export async function launchWebKit() {
  const program = findProgram(["WebKitWebDriver"], "QUADRILLE_WEBKIT_DRIVER");
  const [port, folder] = [await findFreePort("127.0.0.1"), mkdtempSync(join(tmpdir(), "quadrille-webkit-"))];
  // It has no headless mode. In a process group of its own, it ends together with its screen.
  const group = spawn("xvfb-run", ["--auto-servernum", program, `--port=${port}`], {
    detached: true,
    stdio: "ignore",
    env: { ...process.env, LANGUAGE: "en", TMPDIR: folder, XDG_CACHE_HOME: folder, XDG_DATA_HOME: folder },
  });
  await once(group, "spawn");
  const end = async () => {
    process.kill(-group.pid);
    await once(group, "exit");
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  };
  try {
    const address = `http://127.0.0.1:${port}`;
    await waitForServer(address, PATIENCE_MS);
    const driver = await new Builder().usingServer(address).withCapabilities({ browserName: "MiniBrowser" }).build();
    return {
      visit: (address) => driver.get(address),
      run: (script, argument) => driver.executeScript(script, argument),
      click: (x, y) => driver.actions({ async: true }).move({ x, y, duration: 0 }).click().perform(),
      close: () => driver.quit().finally(end),
    };
  } catch (error) {
    await end();
    throw error;
  }
}

/** What waits for a person: the counts, and notifications as far as a browser goes without its push service. */
import assert from "node:assert/strict";
import { createECDH } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { assertAccessible, PHONE, press, SCHOOL_HOST, useApp } from "./support/app.js";

/** Nothing is sent there: no game moves while anybody is subscribed. */
const SERVICE = "https://push.invalid";
const { server, open } = useApp(["--push-service", SERVICE]);
const SWITCH = "Notify me on this device when it is my turn";

/** Opens a page for somebody whose turn it is in two games, the first more urgent. */
async function awaited(path, device) {
  const [ala, ola] = await Promise.all(["Ala", "Ola"].map((name) => server.call("api/people", { name })));
  const ids = [];
  for (const days of [1, 3]) {
    const request = { game: "soccer", seats: ["me", "open"], clock: { per_turn_ms: days * 86_400_000 } };
    ids.push((await server.call("api/games", request, ala.token)).id);
    await server.call(`api/games/${ids.at(-1)}/join`, {}, ola.token);
  }
  const page = await open("rules", device);
  await page.context().addInitScript(pretendToSubscribe, [SERVICE, createECDH("prime256v1").generateKeys("base64url")]);
  await page.evaluate(async (person) => (await import("./shell/person.js")).addPerson(person), ala);
  await page.goto(path);
  return { page, ids, ala, ola };
}

/** A real subscription would need the browser's own service, and the headless shell allows no notifications. */
function pretendToSubscribe([service, p256dh]) {
  if (!isSecureContext) return;
  Object.defineProperty(Notification, "permission", { get: () => localStorage.permission ?? "default" });
  Notification.requestPermission = async () => {
    localStorage.permission = "granted";
    return "granted";
  };
  ServiceWorkerRegistration.prototype.getNotifications = async () => [];
  const subscription = () => ({
    options: {},
    toJSON: () => ({ endpoint: `${service}/${p256dh}`, keys: { p256dh, auth: "A".repeat(22) } }),
    unsubscribe: async () => localStorage.removeItem("subscribed"),
  });
  PushManager.prototype.getSubscription = async () => localStorage.subscribed && subscription();
  PushManager.prototype.subscribe = async () => {
    localStorage.subscribed = true;
    return subscription();
  };
}

const titled = (page, start) => page.waitForFunction((start) => document.title.startsWith(start), start);

test("the masthead, the tab and My games count what waits, and lead from game to game", async () => {
  const { page, ids, ala, ola } = await awaited("games", { ...PHONE, host: SCHOOL_HOST });
  await titled(page, "(2) My games");
  await page.getByText("browsers allow them only on sites with HTTPS").waitFor();
  await assertAccessible(page);
  await press(page.locator("main"), "Your turn in 2 games");
  await page.waitForURL(`**/g/${ids[0]}`);
  await titled(page, "(1) ● Your turn");
  await server.call(`api/games/${ids[0]}/turns`, { ply: 0, turn: "0" }, ala.token);
  await server.call("api/challenges", { game: "soccer", to: ala.id }, ola.token);
  await page.getByRole("dialog").getByText("only on sites with HTTPS").waitFor();
  await page.keyboard.press("Escape");
  await press(page, "Next game (1)");
  await page.waitForURL(`**/g/${ids[1]}`);
  await page.locator(".masthead").getByRole("link", { name: "1 challenge for you" }).waitFor();
});

test("notifications are offered once, and follow whoever uses the device", async () => {
  const { page, ala } = await awaited("games");
  const answered = (method) =>
    page.waitForResponse((it) => it.request().method() === method && it.url().endsWith("/push"));
  const subscriptions = async () => (await server.call("api/me/export", undefined, ala.token)).notifications.length;
  const offer = () => page.evaluate(async () => (await import("./shell/push.js")).offerPush());
  await offer();
  await Promise.all([answered("PUT"), press(page, "Yes, notify me")]);
  await offer();
  assert.deepEqual([await page.locator("dialog").count(), await subscriptions()], [0, 1]);

  const become = (profile) =>
    page.evaluate(async (whose) => (await import("./shell/person.js")).switchTo(whose), profile);
  await Promise.all([answered("DELETE"), become("another")]);
  assert.deepEqual([await subscriptions(), await page.evaluate("localStorage.subscribed")], [0, undefined]);
  await Promise.all([answered("PUT"), become("")]);
  await press(page, "Menu and settings");
  await Promise.all([answered("DELETE"), page.getByRole("dialog").getByLabel(SWITCH).uncheck()]);
  assert.equal(await subscriptions(), 0);
});

test("the worker shows what is not being looked at, and opens it without leaving another game", async () => {
  const scope = "https://play.test/";
  /** What the worker does about an event, with tabs at these paths, of which the first has the focus. */
  async function deeds(type, paths, endpoint = SERVICE) {
    const [done, listeners] = [[], {}];
    const tab = (path, index) => ({
      url: scope + path,
      focused: index === 0,
      postMessage: ({ open }) => open && done.push(`${path} goes to ${open}`),
      focus: async () => done.push(`focus ${path}`),
    });
    const self = {
      addEventListener: (name, listener) => Object.assign(listeners, { [name]: listener }),
      clients: { matchAll: async () => paths.map(tab), openWindow: async (url) => done.push(`open ${url}`) },
      registration: {
        scope,
        pushManager: { getSubscription: async () => ({ endpoint }) },
        showNotification: async (title, { silent }) => done.push(silent ? `${title}, silently` : title),
      },
    };
    runInNewContext(readFileSync(new URL("../push-worker.js", import.meta.url), "utf8"), { self, URL });
    const event = { data: { json: () => ({ title: "Go", path: "g/a" }) }, notification: { data: "g/a", close() {} } };
    await new Promise((waitUntil) => listeners[type]({ ...event, waitUntil }));
    return done;
  }
  assert.deepEqual(await deeds("push", ["games", "g/a"]), ["Go"]);
  assert.deepEqual(await deeds("push", ["g/a"]), []);
  assert.deepEqual(await deeds("push", ["g/a"], "https://web.push.apple.com/a"), ["Go, silently"]);
  assert.deepEqual(await deeds("notificationclick", ["games", "g/a"]), ["focus g/a"]);
  assert.deepEqual(await deeds("notificationclick", ["g/b", "games"]), ["games goes to g/a", "focus games"]);
  assert.deepEqual(await deeds("notificationclick", ["g/b"]), [`open ${scope}g/a`]);
});

/**
 * The served app's service worker. It shows notifications, which crates/server/src/push/notice.rs words, and keeps
 * no files.
 *
 * @typedef {{ title: string, body: string, language: string, path: string }} Notice
 */

/* eslint-disable no-restricted-properties -- Only a browser that has push installs it. */

/** @type {any} The app's types are those of a page. */
const worker = self;

const addressOf = (/** @type {string} */ path) => new URL(path, worker.registration.scope).href;

/** @returns {Promise<any[]>} The last to have had the focus comes first. */
const tabs = () => worker.clients.matchAll({ type: "window", includeUncontrolled: true });

/** @param {Notice} notice */
async function show({ title, body, language, path }) {
  const { registration } = worker;
  const open = await tabs();
  for (const tab of open) tab.postMessage({});
  const isSeen = open.some(({ focused, url }) => focused && url.split(/[?#]/)[0] === addressOf(path));
  // Safari ends a subscription whose pushes show nothing, even while the page is open.
  const mustShow = (await registration.pushManager.getSubscription())?.endpoint.includes(".apple.com/");
  if (isSeen && !mustShow) return;
  const options = { body, lang: language, tag: path, data: path, icon: "icon.svg", renotify: !isSeen, silent: isSeen };
  await registration.showNotification(title, options);
}

/** @param {string} path */
async function go(path) {
  const open = await tabs();
  const there = open.find(({ url }) => url === addressOf(path));
  // Another game may be running in a tab, and is left alone.
  const idle = open.find(({ url }) => !url.startsWith(addressOf("g/")));
  if (!there) idle?.postMessage({ open: path });
  await ((there ?? idle)?.focus() ?? worker.clients.openWindow(addressOf(path)));
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("push", (/** @type {any} */ event) => event.waitUntil(show(event.data.json())));
worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(go(event.notification.data));
});

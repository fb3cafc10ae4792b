/**
 * Notifications, by Web Push. A browser has one subscription, and it belongs to whoever is using the device.
 *
 * In a person's profile, `push/choice` is `on`, or `off` once they have been asked, and `push/subscribed` is set
 * while the server may have a subscription of theirs.
 */
/* eslint-disable no-restricted-properties, compat/compat -- `obstacle` finds the browsers that lack push. */
import { host } from "../host/index.js";
import { checkbox, dialog, menu, toast } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { language, t } from "../lib/messages.js";
import { inProfile, profile, recall, remember } from "../lib/storage.js";
import { ensurePerson, me, people } from "./person.js";
import { navigate } from "./router.js";

let following = Promise.resolve();

/** Why this browser cannot have notifications just now, if it cannot. */
function obstacle() {
  if (!isSecureContext) return "push.insecure";
  const canPush = "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;
  // Only Apple's browsers say whether they stand alone.
  if (!canPush) return Reflect.get(navigator, "standalone") === false ? "push.home-screen" : "push.unsupported";
  return Notification.permission === "denied" ? "push.denied" : undefined;
}

/** @returns {Promise<string | null>} */
const serverKey = async () => (await host.request("GET", "api/push")).key;

/** A server that cannot be reached is not held against it. */
const anyObstacle = async () => obstacle() ?? ((await serverKey().catch(() => true)) ? undefined : "push.server-off");

const isOn = () => recall("push/choice", null) === "on" && !obstacle() && Notification.permission === "granted";

/** Keeps the subscription with this tab's person, and opens the pages that notifications ask for. */
export function startPush() {
  // Without it an iPhone's home screen gets a mere bookmark, which has no notifications.
  document.head.append(h("link", { rel: "manifest", href: "app.webmanifest" }));
  if (!navigator.serviceWorker) return;
  // A tab in the background may be of somebody who has left.
  const quietly = () => document.hidden || follow().catch(() => {});
  navigator.serviceWorker.addEventListener("message", ({ data }) => data.open && navigate(data.open));
  for (const event of ["quadrille-person", "quadrille-key", "online"]) addEventListener(event, quietly);
  // Somebody else may have used another tab meanwhile.
  const isDue = () => isOn() && !recall("push/subscribed", false);
  document.addEventListener("visibilitychange", () => isDue() && quietly());
  quietly();
}

function follow() {
  const done = following.then(async () => {
    const person = me();
    const isWanted = Boolean(person.token) && isOn();
    const hasLeft = (/** @type {typeof person} */ other) => !isWanted || other.profile !== person.profile;
    const leavers = people().filter(
      (it) => hasLeft(it) && inProfile(it.profile, () => recall("push/subscribed", false)),
    );
    if (!isWanted || leavers.length > 0) await unsubscribe(leavers);
    if (isWanted) await subscribe(person);
  });
  following = done.catch(() => {});
  return done;
}

/**
 * The browser's half comes first, since that alone stops them when the server cannot be reached.
 *
 * @param {import("./person.js").Person[]} leavers
 */
async function unsubscribe(leavers) {
  const registration = await navigator.serviceWorker.getRegistration();
  await (await registration?.pushManager?.getSubscription())?.unsubscribe().catch(() => {});
  for (const shown of (await registration?.getNotifications()) ?? []) shown.close();
  for (const { token, profile: whose } of leavers) {
    const isGone = (/** @type {any} */ error) => error.status === 401 || Promise.reject(error);
    if (token) await host.request("DELETE", "api/me/push", { token, as: "text" }).catch(isGone);
    inProfile(whose, () => remember("push/subscribed", null));
  }
}

/**
 * It is done at every load, since a browser may change its endpoint and a person their language.
 *
 * @param {import("./person.js").Person} person
 */
async function subscribe({ token, profile: whose }) {
  const key = await serverKey();
  if (!key) return;
  const applicationServerKey = Uint8Array.from(atob(key.replace(/-/g, "+").replace(/_/g, "/")), (c) => c.charCodeAt(0));
  await navigator.serviceWorker.register(host.address("push-worker.js"));
  const { pushManager } = await navigator.serviceWorker.ready;
  const before = await pushManager.getSubscription();
  const isSameServer =
    `${new Uint8Array(before?.options.applicationServerKey ?? new ArrayBuffer(0))}` === `${applicationServerKey}`;
  if (!isSameServer) await before?.unsubscribe();
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
  inProfile(whose, () => remember("push/subscribed", true));
  await host.request("PUT", "api/me/push", { token, body: { ...subscription.toJSON(), language }, as: "text" });
}

/**
 * Must be called as the person presses something, or the browser will not ask them.
 *
 * @param {boolean} on
 */
async function choose(on) {
  const whose = profile;
  const keep = (/** @type {string} */ choice) => inProfile(whose, () => remember("push/choice", choice));
  if (on && (await Notification.requestPermission()) !== "granted") throw { wording: { key: "push.denied" } };
  if (on) await ensurePerson();
  keep(on ? "on" : "off");
  await follow().catch((error) => {
    if (!on) return;
    keep("off");
    // Some browsers have the API but no push service, and the server sends to no service that it does not know.
    throw error.code === "offline" ? error : { wording: { key: "push.no-service" } };
  });
}

/** The switch, or the reason why there is none. */
export function pushSwitch() {
  const holder = h("div", { class: "push-switch" }, !obstacle() && checkbox(t("push.switch"), isOn(), choose));
  anyObstacle().then((why) => why && fill(holder, h("p", { class: "aside" }, t(why))));
  return holder;
}

/** For the moment when a person begins to wait for days. Each is asked once. */
export async function offerPush() {
  const isDue = () => host.online && !recall("push/choice", "") && !document.querySelector("dialog[open]");
  const why = isDue() ? await anyObstacle() : undefined;
  if (!isDue()) return;
  remember("push/choice", "off");
  const run = () => choose(true).then(() => toast(t("push.on")));
  if (why) dialog(t("push.title"), h("p", {}, t(why)), h("p", {}, t("push.instead")));
  else menu(t("push.title"), [{ label: t("push.yes"), primary: true, run }, { label: t("push.no") }], t("push.offer"));
}

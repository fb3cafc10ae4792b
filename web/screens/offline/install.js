/** Keeping the app on the device: the service worker (crates/wasm/static/sw.js) and the home screen. */
import { button } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { hasUnsaved } from "../../lib/storage.js";
import { installed } from "./persistence.js";

/** @type {"saving" | "ready" | "failed" | "impossible"} */
let state = !navigator.serviceWorker ? "impossible" : navigator.serviceWorker.controller ? "ready" : "saving";
/** @type {(Event & { prompt: () => Promise<unknown> }) | null} The browser's offer to install, where it makes one. */
let offer = null;
/** Redraws the latest {@link readiness}. */
let draw = () => {};

/** @param {typeof state} next */
function become(next) {
  state = next;
  draw();
}

addEventListener("beforeinstallprompt", (event) => {
  offer = /** @type {any} */ (event);
  draw();
});

/** Downloads the rest of the app, or a new version of it. A new version is used from the next load. */
export async function keepApp() {
  if (state === "impossible") return;
  try {
    const registration = await navigator.serviceWorker.register(new URL("../sw.js", document.baseURI));
    const { installing } = registration;
    installing?.addEventListener("statechange", () => {
      if (installing.state === "activated") become("ready");
      else if (installing.state === "redundant" && !registration.active) become("failed");
    });
    if (registration.active) become("ready");
    if (!installing) await registration.update();
  } catch {
    if (state !== "ready") become("failed");
  }
}

/** Says whether the app works with the network off, and how to install it. */
export function readiness() {
  const status = h("p", { role: "status" });
  const how = h("div");
  const install = async () => {
    await offer?.prompt();
    offer = null;
    draw();
  };
  draw = () => {
    status.textContent = t(`install.${state}`);
    const offered = offer && button({ label: t("install.now"), icon: "download", primary: true, run: install });
    fill(how, state === "ready" && !installed.matches && h("p", {}, offered || t("install.by-menu")));
  };
  draw();
  return h("div", {}, status, how, hasUnsaved() && h("p", { class: "caution" }, t("device.cannot-remember")));
}

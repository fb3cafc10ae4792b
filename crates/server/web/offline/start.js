/** What the static app does besides, as it starts. */
import { rules } from "../host/offline/module.js";
import { explain, toast } from "../lib/controls.js";
import { loadMessages } from "../lib/messages.js";
import { keepApp } from "./install.js";

/** The first board comes before the megabytes behind it. */
const HEAD_START_MS = 1500;

export async function start() {
  rules().catch(() => {});
  await loadMessages("offline");
  addEventListener("quadrille-engine-failed", (event) => toast(explain(/** @type {CustomEvent} */ (event).detail)));
  const firstPage = new MutationObserver(() => {
    firstPage.disconnect();
    setTimeout(keepApp, HEAD_START_MS);
  });
  firstPage.observe(/** @type {Element} */ (document.querySelector("main")), { childList: true });
  addEventListener("online", keepApp);
}

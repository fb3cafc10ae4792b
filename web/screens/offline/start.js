/** What the static app does besides, as it starts. */

import { host } from "../../host/index.js";
import { rules } from "../../host/offline/module.js";
import { toast } from "../../lib/controls.js";
import { fill, h, redirectLinks } from "../../lib/dom.js";
import { explain, t } from "../../lib/messages.js";
import { keepApp } from "./install.js";
import { askToPersist } from "./persistence.js";

/** The first board comes before the megabytes behind it. */
const HEAD_START_MS = 1500;

/** @param {Promise<unknown>} worded Settles once there are messages. */
export async function start(worded) {
  redirectLinks(host.address);
  rules().catch(() => {});
  await worded;
  const main = /** @type {Element} */ (document.querySelector("main"));
  if (!isNewEnough()) {
    fill(main, h("div", { class: "sheet" }, h("h1", {}, "Quadrille"), h("p", {}, t("error.old-browser"))));
    // No page opens after this.
    await new Promise(() => {});
  }
  addEventListener("quadrille-page", askToPersist);
  addEventListener("quadrille-engine-failed", (event) => toast(explain(/** @type {CustomEvent} */ (event).detail)));
  const firstPage = new MutationObserver(() => {
    firstPage.disconnect();
    setTimeout(keepApp, HEAD_START_MS);
  });
  firstPage.observe(main, { childList: true });
  addEventListener("online", keepApp);
}

/**
 * Whether this browser has what the app needs without a server. WebAssembly's SIMD is not asked about:
 * without it the rules do not load, which says the same.
 */
function isNewEnough() {
  let moduleWorkers = false;
  try {
    // A browser that has them reads the option before it refuses the address, so no worker starts.
    new Worker("//[", {
      get type() {
        moduleWorkers = true;
        return /** @type {const} */ ("module");
      },
    });
  } catch {
    // As intended.
  }
  return moduleWorkers && ["WebAssembly", "CompressionStream"].every((name) => name in globalThis);
}

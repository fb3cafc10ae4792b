/** Whether the browser will keep what is stored here. */
import { h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { hasWork } from "../../shell/person.js";

export const installed = matchMedia("(display-mode: standalone)");

let asked = false;

/** Firefox puts the question to the person, so it waits until there is work to keep. */
export function askToPersist() {
  if (asked || !(installed.matches || hasWork())) return;
  asked = true;
  // Plain HTTP has no way to ask.
  navigator.storage?.persist().catch(() => {});
}

/** Says when this browser would clear the games. */
export async function persistenceNote(mayClear = t("device.may-clear")) {
  const granted = await navigator.storage?.persisted().catch(() => false);
  const safari = !installed.matches && ` ${t("device.safari")}`;
  return h("p", {}, granted ? t("device.persistent") : mayClear, safari);
}

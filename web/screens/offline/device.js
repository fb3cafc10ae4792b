/** What My games and You have besides where the device keeps everything: backups, and deleting single games. */
import { forget, saved } from "../../host/offline/games.js";
import { damagedIds } from "../../host/offline/list.js";
import { button, guarded, toast } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { download } from "../../lib/download.js";
import { t } from "../../lib/messages.js";
import { removable } from "../../lib/removable.js";
import { backup, restore } from "./backup.js";
import { askToPersist, persistenceNote } from "./persistence.js";

export { backup };

/** @param {() => void} changed */
export async function backupPanel(changed) {
  const load = async () => {
    const [file] = chooser.files ?? [];
    chooser.value = "";
    if (!file) return;
    const { count, forks } = await restore(file);
    askToPersist();
    changed();
    toast(t("device.restored", { count }) + (forks > 0 ? ` ${t("device.both-kept")}` : ""));
  };
  const chooser = h("input", { type: "file", accept: ".json,application/json", hidden: true, onchange: guarded(load) });
  const files = [
    button({ label: t("device.back-up"), primary: true, run: () => download(backup(), "quadrille-backup.json") }),
    button({ label: t("device.restore"), run: () => chooser.click() }),
  ];
  const licences = h(
    "a",
    { href: new URL("licences.txt", document.baseURI).href, target: "_blank" },
    t("device.licences"),
  );
  return [
    h("p", {}, t("device.help")),
    h("p", {}, t("library.not-in-backup")),
    await persistenceNote(),
    h("p", { class: "row" }, files, chooser),
    h("p", {}, licences),
  ];
}

/** @param {string} id */
export function remarkOn(id) {
  return saved(id).fork_of && t("device.from-backup");
}

/**
 * @param {string} id
 * @param {Element} content
 */
export function deletable(id, content) {
  const label = t("device.delete");
  return removable(content, { label, confirm: label, removed: t("common.deleted"), remove: () => forget(id) });
}

export async function damagedGames() {
  const items = (await damagedIds()).map((id) => deletable(id, h("p", { class: "panel" }, t("error.damaged-game"))));
  return items.length > 0 && h("ul", { class: "resumes" }, items);
}

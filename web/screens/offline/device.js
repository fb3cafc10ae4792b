/** The games that this device keeps, and the ways to take them elsewhere. */
import { HostError } from "../../host/error.js";
import { host } from "../../host/index.js";
import { forget, saved, savedIds } from "../../host/offline/games.js";
import { button, guarded, toast } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { download } from "../../lib/download.js";
import { language, t } from "../../lib/messages.js";
import { removable } from "../../lib/removable.js";
import { cards, gameCard } from "../home/unfinished.js";
import { backup, restore } from "./backup.js";
import { askToPersist, persistenceNote } from "./persistence.js";

const SHOWN_AT_ONCE = 12;

/** @param {import("../../shell/router.js").Page} page */
export default async function devicePage(page) {
  const ids = savedIds();
  const how = { label: t("device.delete"), confirm: t("device.delete"), removed: t("common.deleted") };
  const item = async (/** @type {string} */ id) => removable(await card(id), { ...how, remove: () => forget(id) });
  const list = cards([...ids], SHOWN_AT_ONCE, item);

  const load = async () => {
    const [file] = chooser.files ?? [];
    chooser.value = "";
    if (!file) return;
    const { count, forks } = await restore(file);
    askToPersist();
    await devicePage(page);
    toast(t("device.restored", { count }) + (forks > 0 ? ` ${t("device.both-kept")}` : ""));
  };
  const chooser = h("input", { type: "file", accept: ".json,application/json", hidden: true, onchange: guarded(load) });

  const saveRecords = async () => {
    const records = await Promise.all(savedIds().map((id) => host.gameRecord(id).catch(() => "")));
    download(new Blob(records.flatMap((record) => [record, "\n"])), "quadrille-games.pgn");
  };

  await list.addSome();
  const files = [
    button({ label: t("device.back-up"), primary: true, run: () => download(backup(), "quadrille-backup.json") }),
    button({ label: t("device.restore"), run: () => chooser.click() }),
    ids.length > 0 && button({ label: t("device.records"), run: saveRecords }),
  ];
  page.show(
    t("device.title"),
    h(
      "div",
      { class: "sheet" },
      h("h1", {}, t("device.title")),
      h("p", {}, t("device.help")),
      await persistenceNote(),
      h("p", { class: "row" }, files, chooser),
      ids.length > 0 ? list.elements : h("p", {}, t("device.none")),
      h(
        "p",
        {},
        h("a", { href: new URL("licences.txt", document.baseURI).href, target: "_blank" }, t("device.licences")),
      ),
    ),
  );
}

/** @param {string} id */
async function card(id) {
  try {
    const { created_ms: created, fork_of: original } = saved(id);
    const day = new Date(created).toLocaleDateString(language);
    return gameCard(await host.game({ id }), day, original && t("device.from-backup"));
  } catch (error) {
    if (!(error instanceof HostError) || error.passing) throw error;
    return h("p", { class: "panel" }, t("error.damaged-game"));
  }
}

/**
 * The slips that move, export and delete entries.
 *
 * @import { Entry } from "./entries.js"
 */
import { button, dialog, field, form, menu, submitButton, toast } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { download } from "../../lib/download.js";
import { t } from "../../lib/messages.js";
import { canBeDeleted, deleteAll, moveTo } from "./entries.js";
import { exported } from "./export.js";
import { folderName, LONGEST_FOLDER } from "./labels.js";

/**
 * @param {Entry[]} entries
 * @param {(folder: string) => unknown} moved
 */
export function askToMove(entries, moved) {
  const [{ folder }] = entries;
  const value = entries.every((entry) => entry.folder === folder) && folder;
  const name = h("input", { type: "text", maxlength: LONGEST_FOLDER, list: "folders", value });
  const move = async () => {
    await moveTo(entries, folderName(name.value));
    slip.close();
    moved(folderName(name.value));
  };
  const help = h("p", { class: "aside" }, t("library.move-help"));
  const fields = form("fields", move, field(t("library.folder"), name), help, submitButton(t("library.move")));
  const slip = dialog(t("library.games", { count: entries.length }), fields);
  name.focus();
}

/** @param {Entry[]} entries */
export function askToExport(entries) {
  const stop = new AbortController();
  const bar = h("progress", { max: entries.length, value: 0, hidden: true, "aria-label": t("library.export") });
  /** @param {"pgn" | "json"} format */
  const choice = (format) => {
    const run = async () => {
      if (!bar.hidden) return;
      Object.assign(bar, { hidden: false, value: 0 });
      const making = exported(entries, format, (value) => Object.assign(bar, { value }), stop.signal);
      const file = await making.finally(() => Object.assign(bar, { hidden: true }));
      if (file) download(file, `quadrille-library.${format}`);
      slip.close();
    };
    return button({ label: format.toUpperCase(), icon: "download", primary: format === "pgn", run });
  };
  const choices = h("div", { class: "row" }, choice("pgn"), choice("json"));
  const slip = dialog(
    t("library.games", { count: entries.length }),
    h("p", {}, t("library.export-help")),
    choices,
    bar,
  );
  slip.addEventListener("close", () => stop.abort());
}

/**
 * @param {Entry[]} entries
 * @param {() => unknown} deleted
 */
export function askToDelete(entries, deleted) {
  const doomed = entries.filter(canBeDeleted);
  const run = async () => {
    await deleteAll(doomed);
    deleted();
    toast(t("common.deleted"));
  };
  const help = [
    t("library.delete-help"),
    doomed.some((entry) => "study" in entry) && t("library.delete-analyses"),
    doomed.length < entries.length && t("library.delete-own"),
  ];
  const choices = [{ label: t("analysis.cut-yes"), run }, { label: t("common.cancel") }];
  menu(t("library.games", { count: doomed.length }), choices, help.filter(Boolean).join(" "));
}

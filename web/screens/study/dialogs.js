/** Slips that several study pages open. */
import { host } from "../../host/index.js";
import { button, dialog, field, form, select, submitButton } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { download } from "../../lib/download.js";
import { explain, language, t } from "../../lib/messages.js";
import { changeSettings, settings } from "../../lib/settings.js";
import { kindOf } from "../../shell/catalogue.js";
import { copyFrom, linkField, sharedLink } from "../../shell/share.js";
import { levelChoices } from "../ladder/levels.js";
import { dueRung } from "../ladder/progress.js";
import { joined, Tree } from "./tree.js";
import { playerName, recordFormats } from "./words.js";

/** @param {string} path */
export async function showLink(path, title = t("analysis.link")) {
  const { link, local } = await sharedLink(path);
  dialog(title, linkField(link, local ? t("share.local-link") : t("share.link")));
}

/** @param {Tree} tree */
export function exportTree(tree) {
  return showExport(publishedRecord(tree));
}

/**
 * A record's result is that of its main line. Where the game has become a variation, a comment tells how it ended.
 *
 * @param {Tree} tree
 */
export function publishedRecord(tree) {
  const copy = new Tree(tree.notes);
  const { turns, winner, result = "*" } = copy.played;
  const outcome = result !== "*" ? result : winner && t("game.wins", { name: playerName(copy.heading, winner) });
  const end = copy.root.reach(turns);
  if (outcome && !copy.wasPlayed(copy.record.turns)) {
    const place = end.plies === turns.length ? end : copy.root;
    place.comment = joined(place.comment, t("analysis.as-played", { outcome }));
  }
  return copy.record;
}

/**
 * Shows a record in each format that can hold it, to copy or download.
 *
 * @param {import("../../host/types.js").GameRecord} record
 */
function showExport(record) {
  const output = h("div", { class: "fields", "aria-live": "polite" });
  const choices = recordFormats().map((format) => [format, format.toUpperCase()]);
  const formats = select(choices, "pgn", () => write());
  const name = (record.names?.filter(Boolean).join("-") || record.game.split(":")[0]).replace(/[^\p{L}\p{N}]+/gu, "-");

  const write = async () => {
    const format = formats.value;
    try {
      const { text, notes } = await host.writeRecord(record, format, language);
      if (format !== formats.value) return;
      const area = h("textarea", { class: "record", rows: 8, readonly: true }, text);
      const copy = button({ label: t("share.copy"), run: () => copyFrom(area, t("export.copied")) });
      const save = button({
        label: t("export.download"),
        primary: true,
        run: () => download(new Blob([text]), `${name}.${format}`),
      });
      fill(output, field(t("export.record"), area), notes.map(caution), h("div", { class: "row choices" }, copy, save));
    } catch (error) {
      if (format === formats.value) fill(output, caution(explain(error)));
    }
  };

  dialog(t("export.title"), field(t("export.format"), formats), output);
  return write();
}

/** @param {string} text */
function caution(text) {
  return h("p", { class: "caution" }, text);
}

/**
 * @param {string} spec
 * @param {(level: number) => void} chosen
 */
export function askForLevel(spec, chosen) {
  const usual = settings().level || dueRung(kindOf(spec)).level;
  const list = select(levelChoices(), `${usual}`, (level) => changeSettings({ level: Number(level) }));
  const play = () => {
    slip.close();
    chosen(Number(list.value));
  };
  const fields = form("fields", play, field(t("analysis.opponent"), list), submitButton(t("setup.play")));
  const slip = dialog(t("analysis.play-on"), fields);
}

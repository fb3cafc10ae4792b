/** The games that this device keeps, and the ways to take them elsewhere. */
import { picture } from "../../board/picture.js";
import { HostError } from "../../host/error.js";
import { host } from "../../host/index.js";
import { forget, saved, savedIds } from "../../host/offline/games.js";
import { button, guarded, toast } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { download } from "../../lib/download.js";
import { language, t } from "../../lib/messages.js";
import { removable } from "../../lib/removable.js";
import { variantName } from "../../shell/catalogue.js";
import { headline, seatName } from "../game/words.js";
import { resumeLink } from "../home/unfinished.js";
import { backup, restore } from "./backup.js";
import { askToPersist, persistenceNote } from "./persistence.js";

const SHOWN_AT_ONCE = 12;

/** @param {import("../../shell/router.js").Page} page */
export default async function devicePage(page) {
  const ids = savedIds();
  const list = h("ul", { class: "resumes" });
  const addSome = async () => {
    list.append(...(await Promise.all(ids.slice(list.childElementCount).slice(0, SHOWN_AT_ONCE).map(item))));
    more.hidden = list.childElementCount >= ids.length;
  };
  const more = button({ label: t("home.more"), run: addSome });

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

  await addSome();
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
      ids.length > 0 ? list : h("p", {}, t("device.none")),
      more,
      h(
        "p",
        {},
        h("a", { href: new URL("licences.txt", document.baseURI).href, target: "_blank" }, t("device.licences")),
      ),
    ),
  );
}

/** @param {string} id */
async function item(id) {
  return removable(await card(id), {
    label: t("device.delete"),
    confirm: t("device.delete"),
    removed: t("common.deleted"),
    remove: () => forget(id),
  });
}

/** @param {string} id */
async function card(id) {
  try {
    const game = await host.game({ id });
    const names = game.seats.map((_, index) => seatName(game, index + 1)).join(" – ");
    const day = new Date(saved(id).created_ms).toLocaleDateString(language);
    const detail = [names, day, saved(id).fork_of && t("device.from-backup")].filter(Boolean).join(" · ");
    return resumeLink(`g/${id}`, picture(game.scene), variantName(game.game), detail, headline(game));
  } catch (error) {
    if (!(error instanceof HostError) || error.passing) throw error;
    return h("p", { class: "panel" }, t("error.damaged-game"));
  }
}

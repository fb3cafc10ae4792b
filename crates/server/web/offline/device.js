/** The games that this device keeps, and the ways to take them elsewhere. */
import { picture } from "../board/picture.js";
import { headline, seatName } from "../game/words.js";
import { HostError } from "../host/error.js";
import { host } from "../host/index.js";
import { forget, saved, savedIds } from "../host/offline/games.js";
import { variantName } from "../lib/catalogue.js";
import { button, guarded, menu, toast } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { download } from "../lib/download.js";
import { language, t } from "../lib/messages.js";
import { resumeLink } from "../pages/unfinished.js";
import { backup, restore } from "./backup.js";

const SHOWN_AT_ONCE = 12;

/** @param {import("../lib/router.js").Page} page */
export default async function devicePage(page) {
  const ids = savedIds();
  const list = h("ul", { class: "resumes" });
  const addSome = async () => {
    list.append(...(await Promise.all(ids.slice(list.childElementCount).slice(0, SHOWN_AT_ONCE).map(item))));
    more.hidden = list.childElementCount >= ids.length;
  };
  const more = button({ label: t("home.more"), run: addSome });

  /** @param {string} id */
  const item = async (id) => {
    const remove = () => {
      forget(id);
      return devicePage(page);
    };
    const ask = () =>
      menu(
        t("device.delete"),
        [{ label: t("device.delete"), run: remove }, { label: t("device.keep") }],
        t("device.sure"),
      );
    return h("li", {}, await card(id), button({ label: t("device.delete"), icon: "close", iconOnly: true, run: ask }));
  };

  const load = async () => {
    const [file] = chooser.files ?? [];
    chooser.value = "";
    if (!file) return;
    const count = await restore(file);
    await devicePage(page);
    toast(t("device.restored", { count }));
  };
  const chooser = h("input", { type: "file", accept: ".json,application/json", hidden: true, onchange: guarded(load) });

  const saveRecords = async () => {
    const records = await Promise.all(ids.map((id) => host.gameRecord(id).catch(() => "")));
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
async function card(id) {
  try {
    const game = await host.game({ id });
    const names = game.seats.map((_, index) => seatName(game, index + 1)).join(" – ");
    const day = new Date(saved(id).created_ms).toLocaleDateString(language);
    return resumeLink(`g/${id}`, picture(game.scene), variantName(game.game), `${names} · ${day}`, headline(game));
  } catch (error) {
    if (!(error instanceof HostError) || error.passing) throw error;
    return h("p", { class: "panel" }, t("error.damaged-game"));
  }
}

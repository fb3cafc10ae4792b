/** The way into the analysis board: a record, a position from paper, an empty board, or an earlier study. */

import { host } from "../../host/index.js";
import { button, hero, menu } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { canBeCopied, kinds } from "../../shell/catalogue.js";
import { figure } from "../../shell/figure.js";
import { navigate } from "../../shell/router.js";
import { analyses } from "../library/entries.js";
import { entryLink } from "../library/row.js";
import { recordReader } from "./import.js";
import { positionPath } from "./words.js";

const ANALYSES_SHOWN = 5;

/** @param {import("../../shell/router.js").Page} page */
export function showOpening(page) {
  const heading = hero(t("open.title"), t("open.lead"));
  const links = h(
    "p",
    { class: "row" },
    button({ label: t("nav.library"), icon: "book", href: "library" }),
    host.online && button({ label: t("shared.mine"), icon: "link", href: "shared" }),
  );
  const boards = h(
    "section",
    { class: "shelf" },
    h("h2", {}, t("open.boards")),
    h("div", { class: "pair" }, kinds.map(ways)),
  );
  const reader = recordReader(page.signal, navigate);
  page.show(t("nav.analysis"), h("div", { class: "sheet" }, heading, reader, links, boards, latestAnalyses()));
}

/** @param {import("../../host/types.js").Kind} kind */
function ways({ name, about }) {
  /** @param {string} page */
  const chooseBoard = (page) =>
    menu(
      t(about.title),
      about.presets.map(({ name, game }) => ({ label: t(name), href: positionPath(page, game, []) })),
    );
  return h(
    "div",
    { class: "panel pictured" },
    figure(about.presets[0], { highlight: false }),
    h(
      "div",
      { class: "fields" },
      h("h3", {}, t(about.title)),
      canBeCopied(name) && button({ label: t("open.from-paper"), icon: "pencil", run: () => chooseBoard("editor") }),
      button({ label: t("open.new"), icon: "plus", run: () => chooseBoard("analysis") }),
    ),
  );
}

function latestAnalyses() {
  const all = analyses();
  const items = all.slice(0, ANALYSES_SHOWN).map((entry) => h("li", {}, entryLink(entry)));
  const more = all.length > ANALYSES_SHOWN && button({ label: t("home.more"), href: "library?in=analyses" });
  const parts = [h("h2", {}, t("open.kept")), h("ul", { class: "records" }, items), more];
  return all.length > 0 && h("section", { class: "shelf" }, parts);
}

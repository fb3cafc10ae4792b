/** A game's illustrated rules, from its guide. */

import { button, hero } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { kindOf, kinds, setupPath } from "../../shell/catalogue.js";
import { figure } from "../../shell/figure.js";
import { lastSetup } from "../setup/memory.js";

/** @param {import("../../shell/router.js").Page} page */
export default function rules(page) {
  const kind = kindOf(page.params.game ?? kinds[0].name);
  const { title, tagline, rules: all } = kind.about;
  const heading = t("home.rules", { game: t(title) });
  const tabs = kinds.map(({ name, about }) =>
    h("a", { href: `rules/${name}`, "aria-current": name === kind.name && "page" }, t(about.title)),
  );
  const [basics, variants] = [false, true].map((wanted) => all.filter(({ variant = false }) => variant === wanted));
  page.show(
    heading,
    h(
      "div",
      { class: "sheet" },
      h("nav", { class: "tabs", "aria-label": t("rules.games") }, tabs),
      hero(heading, t(tagline)),
      h("h2", {}, t("rules.basics")),
      h("ol", { class: "rules numbered" }, basics.map(rule)),
      h("p", {}, button({ label: t("rules.play"), href: lastSetup(kind.name), primary: true })),
      h("h2", {}, t("rules.variants")),
      h("ul", { class: "rules" }, variants.map(rule)),
      h("h2", {}, t("rules.series")),
      h("p", {}, t("rules.series-text")),
      h("h2", {}, t("rules.controls")),
      h("p", {}, t("rules.controls-touch")),
      h("p", {}, t("rules.controls-keys")),
    ),
  );
}

/** @param {import("../../host/types.js").Rule} shown */
function rule(shown) {
  const { title, text, ours, variant, game } = shown;
  return h(
    "li",
    { class: "panel" },
    figure(shown, { arrows: true, description: t("rules.figure", { title: t(title) }) }),
    h(
      "div",
      {},
      h("h3", {}, t(title)),
      h("p", {}, t(text)),
      ours && h("p", { class: "ours" }, h("strong", {}, t("rules.ours")), " ", t(ours)),
      variant && h("a", { href: setupPath(game) }, t("rules.try")),
    ),
  );
}

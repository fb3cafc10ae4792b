/** The studies that a person shares, which stay until they are taken down here or on the analysis board. */
import { host } from "../../host/index.js";
import { button } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { language, t } from "../../lib/messages.js";
import { me } from "../../shell/person.js";
import { askToWithdraw } from "./share.js";

/** @param {import("../../shell/router.js").Page} page */
export default async function list(page) {
  const holder = h("div");
  const draw = async () => {
    const { token } = me();
    const { studies = [] } = token ? await host.myStudies(token) : {};
    const items = studies.map(({ id, name, title, changed_ms }) => {
      const day = h("span", { class: "aside" }, ` ${new Date(changed_ms).toLocaleDateString(language)}`);
      const label = t("shared.withdraw-one", { name: title ?? id });
      return h(
        "li",
        {},
        h("a", { class: "entry", href: `s/${id}` }, h("strong", {}, title ?? id), day),
        button({ label, icon: "close", iconOnly: true, run: () => askToWithdraw(name, draw) }),
      );
    });
    fill(holder, items.length > 0 ? h("ul", { class: "records" }, items) : h("p", {}, t("shared.none")));
  };
  await draw();
  page.show(t("shared.mine"), h("div", { class: "sheet" }, h("h1", {}, t("shared.mine")), holder));
}

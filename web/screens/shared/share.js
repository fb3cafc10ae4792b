/** The slip that gives an analysis a short link. */
import { host } from "../../host/index.js";
import { button, dialog, field, form, menu, submitButton, toast } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { ensurePerson, me } from "../../shell/person.js";
import { linkField, sharedLink } from "../../shell/share.js";
import { publishedRecord } from "../study/dialogs.js";
import { recordTitle } from "../study/words.js";

/** The server's limit. */
const LONGEST_TITLE = 40;

/** @param {import("../study/analysis-board.js").Analysis} analysis */
export async function share(analysis) {
  const { token } = me();
  const { studies = [] } = token && analysis.id ? await host.myStudies(token) : {};
  const known = studies.find(({ name }) => name === analysis.id);
  const suggested = [...recordTitle(analysis.tree.heading)].slice(0, LONGEST_TITLE).join("");
  const title = h("input", { type: "text", maxlength: LONGEST_TITLE, value: known?.title ?? suggested });
  const body = h("div", { class: "fields" });

  /** @param {import("../../host/types.js").ListedStudy} [shared] */
  const draw = async (shared) => {
    const publish = async () => {
      // The link is kept under the analysis's id, so that must last.
      analysis.note(() => {});
      const sharing = { title: title.value, record: publishedRecord(analysis.tree) };
      await draw(await host.shareStudy(await ensurePerson(), `${analysis.id}`, sharing));
      if (shared) toast(t("shared.updated"));
      body.querySelector("button")?.focus();
    };
    const withdraw = shared && button({ label: t("shared.withdraw"), run: () => askToWithdraw(shared.name, draw) });
    const actions = h("div", { class: "row" }, submitButton(t(shared ? "shared.update" : "shared.make")), withdraw);
    fill(body, shared && (await links(shared)), form("fields", publish, field(t("shared.title"), title), actions));
  };
  await draw(known);
  const all = h("p", {}, h("a", { href: "shared" }, t("shared.mine")));
  dialog(t("shared.share"), h("p", { class: "aside" }, t("shared.help")), body, all);
}

/** @param {import("../../host/types.js").ListedStudy} study */
async function links({ id, title }) {
  const { link, local } = await sharedLink(`s/${id}`);
  const src = new URL(`../embed/${id}`, link).href;
  const frame = h("iframe", { src, title: title ?? "Quadrille", width: "100%", height: 600, loading: "lazy" });
  return [linkField(link, t(local ? "share.local-link" : "share.link")), linkField(frame.outerHTML, t("shared.embed"))];
}

/**
 * @param {string} name What the study is shared under.
 * @param {() => unknown} withdrawn
 */
export function askToWithdraw(name, withdrawn) {
  const run = async () => {
    await host.withdrawStudy(await ensurePerson(), name);
    await withdrawn();
  };
  const choices = [{ label: t("shared.withdraw"), primary: true, run }, { label: t("common.cancel") }];
  menu(t("shared.withdraw"), choices, t("shared.withdraw-help"));
}

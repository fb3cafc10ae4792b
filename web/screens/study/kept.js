/** The list of the analyses that this browser keeps. */

import { h } from "../../lib/dom.js";
import { language, t } from "../../lib/messages.js";
import { removable } from "../../lib/removable.js";
import { kinds } from "../../shell/catalogue.js";
import { forgetStudy, studies, studyPath } from "./shelf.js";
import { recordTitle } from "./words.js";

/** @param {(record: import("../../host/types.js").GameRecord, day: string) => HTMLElement[]} summary */
export function keptStudies(summary) {
  const known = studies().filter(({ record }) => kinds.some(({ name }) => name === record.game.split(":")[0]));
  const items = known.map((study) => {
    const day = new Date(study.changed).toLocaleDateString(language);
    return removable(h("a", { class: "entry", href: studyPath("analysis", study) }, summary(study.record, day)), {
      label: t("open.forget", { name: recordTitle(study.record) }),
      confirm: t("analysis.cut-yes"),
      removed: t("common.deleted"),
      remove: () => forgetStudy(study.id),
    });
  });
  const words = [h("h2", {}, t("open.kept")), h("p", { class: "aside" }, t("analysis.kept-note"))];
  return items.length > 0 && h("section", { class: "shelf" }, words, h("ul", { class: "records" }, items));
}

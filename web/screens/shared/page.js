/** What a study's short link opens. */
import { t } from "../../lib/messages.js";
import { navigate } from "../../shell/router.js";
import { exportTree } from "../study/dialogs.js";
import { guessQuery } from "../study/guessed.js";
import { lend } from "../study/shelf.js";
import { positionPath } from "../study/words.js";
import { readStudy } from "./reader.js";

/** @param {import("../../shell/router.js").Page} page */
export default async function shared(page) {
  const { title, tree, desk, tools, turns } = await readStudy(page.params.id, page.signal);
  const analyse = () => {
    const { record } = tree;
    navigate(positionPath("analysis", record.game, turns(), { study: lend(record).id, ...guessQuery(record) }));
  };
  desk.setTools([
    ...tools,
    { label: t("export.download"), icon: "download", run: () => exportTree(tree) },
    { label: t("shared.copy"), icon: "search", run: analyse },
  ]);
  page.show(title, desk.element);
}

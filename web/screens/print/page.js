/** Sheets and pictures: a few choices beside a preview of the file. */
import { marksIn, readMark } from "../../board/marks.js";
import { host } from "../../host/index.js";
import { button, form, submitButton } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { explain, t } from "../../lib/messages.js";
import { kinds } from "../../shell/catalogue.js";
import { keyFor } from "../../shell/places.js";
import { guessOf } from "../study/guessed.js";
import { studies } from "../study/shelf.js";
import { servedNames } from "../study/words.js";
import { boardsForm } from "./boards.js";
import { nameFields } from "./names.js";
import { pictureProduct } from "./picture.js";
import { playedForm } from "./played.js";
import { Preview } from "./preview.js";
import { puzzlesForm } from "./puzzles.js";
import { sheetProducts } from "./sheet.js";

/** @import { Product, Subject } from "./types.js" */

/** @param {import("../../shell/router.js").Page} page */
export default async function print(page) {
  const subject = await findSubject(page.query);
  const preview = new Preview(page.signal);
  const [tabs, fields] = [h("div", { class: "row print-tabs" }), h("div", { class: "fields" })];
  const problem = h("p", { class: "problem", role: "alert" });
  const download = submitButton(t("print.download"));
  const changed = () => preview.update(draft);
  const context = { subject, signal: page.signal, changed, nameFields: nameFields(subject.names, changed) };
  const sheet = sheetProducts(context);

  /** @type {Record<string, () => Product | Promise<Product>>} */
  const makers = {
    boards: () => sheet("boards", boardsForm(context)),
    puzzles: async () => sheet("puzzles", await puzzlesForm(context)),
    ...(subject.turns.length > 0 && { game: () => sheet("game", playedForm(context)) }),
    picture: () => pictureProduct(context),
  };
  /** @type {Record<string, Product>} */
  const products = {};
  let chosen = "";

  const draft = async () => {
    const tab = chosen;
    try {
      products[tab] ??= await makers[tab]();
      const shown = products[tab].fields.filter(Boolean);
      if (tab === chosen && shown[0] !== fields.firstChild) fill(fields, shown);
      const made = await products[tab].draft();
      if ("problem" in made) return refuse(made.problem);
      problem.textContent = "";
      download.disabled = false;
      return made;
    } catch (error) {
      return refuse(explain(error));
    }
  };

  /** @param {string} why */
  const refuse = (why) => {
    problem.textContent = why;
    download.disabled = true;
    return null;
  };

  /** @param {string} tab */
  const choose = (tab) => {
    chosen = tab;
    const tabButton = (/** @type {string} */ name) =>
      button({ label: t(`print.tab-${name}`), pressed: name === tab, run: () => choose(name) });
    fill(tabs, Object.keys(makers).map(tabButton));
    changed();
  };

  const asked = page.query.get("sheet") ?? (subject.marks?.length ? "picture" : "");
  choose(Object.hasOwn(makers, asked) ? asked : subject.turns.length > 0 ? "game" : "boards");
  const go = h("div", { class: "setup-go" }, problem, download);
  const controls = form("setup-form", () => preview.save(), h("h1", {}, t("print.title")), tabs, fields, go);
  page.show(t("print.title"), h("div", { class: "setup print" }, preview.element, controls));
}

/**
 * A served game, or else the position in the address, with the names of a kept study that leads there.
 *
 * @param {URLSearchParams} query
 * @returns {Promise<Subject>}
 */
async function findSubject(query) {
  const id = query.get("id");
  if (id) {
    const served = await host.game(keyFor(id));
    const { over, winner, reason } = served.status;
    const { game, turns } = served;
    return { game, turns, names: servedNames(served), ending: { over, winner, reason }, underWay: !over };
  }
  const after = query.get("after")?.split(" ").filter(Boolean);
  const { game, turns, seats, scene } = await host.position(query.get("game") ?? kinds[0].name, after, {
    steps: false,
  });
  const kept = turns.length > 0 ? [...studies(), ...studies("opened")] : [];
  const records = kept.flatMap(({ record, played }) => [record, { ...record, ...played }]);
  const record = records.find((one) => one.game === game && `${one.turns}` === `${turns}`);
  const names = Array.from({ length: seats }, (_, index) => record?.names?.[index] ?? "");
  const ending = { over: (record?.result ?? "*") !== "*", winner: record?.winner, reason: record?.reason };
  const marks = marksIn(query.get("marks")).filter((mark) => readMark(scene, mark));
  return { game, turns, names, ending, marks, ...guessOf(query, record), underWay: false };
}

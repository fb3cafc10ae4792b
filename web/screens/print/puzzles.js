/** The form for a puzzle worksheet. */

import { host } from "../../host/index.js";
import { button, checkbox, field, select } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { kindOf, kinds } from "../../shell/catalogue.js";
import { sharedLink } from "../../shell/share.js";
import { numberOrOpen, withPen } from "./sheet.js";

const COUNTS = ["6", "12", "18", "24"];
const LARGEST_SEED = 999_999_999;
const newSeed = () => 1 + Math.floor(Math.random() * 9999);

/**
 * @param {import("./types.js").Context} context
 * @returns {Promise<import("./types.js").SheetForm>}
 */
export async function puzzlesForm({ subject, changed }) {
  const [{ link, local }, stock] = await Promise.all([sharedLink("puzzles"), host.puzzles()]);
  const offered = kinds.filter(({ name }) => stock.puzzles.some(({ game }) => game === name));
  let game = (offered.find((kind) => kind === kindOf(subject.game)) ?? offered[0]).name;
  /** @type {import("./types.js").Puzzles} */
  const puzzles = { count: 6, seed: newSeed(), address: local ? undefined : link.replace(/\/puzzles$/, ""), pen: true };

  /** @param {Partial<import("./types.js").Puzzles>} change */
  const set = (change) => {
    Object.assign(puzzles, change);
    seed.value = `${puzzles.seed}`;
    changed();
  };
  /** @type {HTMLInputElement} */
  const seed = h("input", {
    type: "number",
    min: 0,
    max: LARGEST_SEED,
    value: puzzles.seed,
    onchange: () => set(seed.value && seed.checkValidity() ? { seed: Number(seed.value) } : {}),
  });
  const games = offered.map(({ name, about }) => /** @type {[string, string]} */ ([name, t(about.title)]));
  const chooseGame = select(games, game, (name) => {
    game = name;
    changed();
  });
  const chooseGrade = numberOrOpen(t("print.mixed"), [1, 2, 3, 4, 5], (grade) => set({ grade }));
  const counts = COUNTS.map((count) => /** @type {[string, string]} */ ([count, count]));
  const chooseCount = select(counts, "6", (count) => set({ count: Number(count) }));
  const counters = checkbox(t("print.counters"), false, (on) => set({ pen: !on }));
  /** @type {Record<string, boolean>} */
  const hasPenRule = {};
  const content = async () => {
    const name = game;
    hasPenRule[name] ??= (await withPen(name)) !== name;
    counters.hidden = !hasPenRule[name];
    return { game: name, puzzles: { ...puzzles } };
  };
  counters.hidden = true;
  const fields = [
    field(t("print.game"), chooseGame),
    field(t("print.grade"), chooseGrade),
    counters,
    field(t("print.count"), chooseCount),
    field(t("print.seed"), seed),
    button({ label: t("print.another-set"), run: () => set({ seed: newSeed() }) }),
    h("p", { class: "aside" }, t("print.seed-help"), " ", local ? t("print.no-codes") : t("print.codes")),
  ];
  return { fields, content };
}

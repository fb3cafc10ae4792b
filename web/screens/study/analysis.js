/** Opens the analysis board at the position in the address. Without one, the page that leads to it. */
import { marksIn, withMarks } from "../../board/marks.js";
import { host } from "../../host/index.js";
import { t } from "../../lib/messages.js";
import { navigate } from "../../shell/router.js";
import { caughtUp } from "../../shell/sync.js";
import { Analysis } from "./analysis-board.js";
import { guessOf } from "./guessed.js";
import { readInputs, takeRecords } from "./import.js";
import { Notebook } from "./notebook.js";
import { showOpening } from "./open.js";
import { findStudy } from "./shelf.js";
import { turnsOf } from "./words.js";

/** @param {import("../../shell/router.js").Page} page */
export default async function analysis(page) {
  const spec = page.query.get("game");
  await caughtUp();
  if (spec === null) return showOpening(page);
  const { game, turns, status } = await host.position(spec, turnsOf(page.query), { steps: false });
  if (page.signal.aborted) return;
  const study = [findStudy(page.query.get("study"))].find((found) => found?.record.game === game);
  const board = new Analysis(page, new Notebook(study ?? { record: { game, turns, ...guessOf(page.query) } }));
  if (!study) board.tree.root.last.drawn = withMarks([], marksIn(page.query.get("marks")));
  const level = Number(page.query.get("level"));
  if (Number.isInteger(level) && level >= 1 && level <= 10) {
    board.sparring = { level, seat: Number(page.query.get("seat")) || (status.to_move ?? 1) };
  }
  board.advising ||= page.query.has("advice");
  board.easel.desk.board.flip(page.query.has("flipped"));
  takeRecords(page.signal, async (inputs) => {
    const path = await readInputs(inputs);
    if (!page.signal.aborted) navigate(path);
  });
  page.show(t("nav.analysis"), board.easel.desk.element);
  board.open(turns);
  if (page.query.has("explore")) await board.toggle("explorer");
}

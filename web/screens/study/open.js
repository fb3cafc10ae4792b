/** The way into the analysis board: a record, a position from paper, an empty board, or an earlier study. */

import { button, field, form, guarded, hero, menu, submitButton, toast } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { explain, language, t } from "../../lib/messages.js";
import { removable } from "../../lib/removable.js";
import { canBeCopied, kinds, variantName } from "../../shell/catalogue.js";
import { figure } from "../../shell/figure.js";
import { navigate } from "../../shell/router.js";
import { encodingChoice } from "./encodings.js";
import { readAgain, readInputs, readMore, sources, takeRecords } from "./import.js";
import { forgetStudy, saveStudy, studies, studyPath } from "./shelf.js";
import { positionPath, recordFormats, recordTitle } from "./words.js";

/** @param {import("../../shell/router.js").Page} page */
export function showOpening(page) {
  const found = h("section", { class: "shelf found", tabindex: -1 });
  const text = h("textarea", { class: "record", rows: 5, required: true, spellcheck: "false" });
  const spec = h("input", {
    type: "text",
    placeholder: kinds.at(-1)?.about.presets.find(({ game }) => game.includes(":"))?.game,
    autocapitalize: "off",
    spellcheck: "false",
  });

  /** @param {(File | string)[]} inputs */
  const read = async (inputs) => {
    const path = await readInputs(inputs, spec.value.trim() || undefined);
    if (page.signal.aborted) return;
    if (path) return navigate(path);
    drawFound(found);
    found.focus();
  };
  const readChosen = () => {
    const files = [...(chooser.files ?? [])];
    chooser.value = "";
    return read(files);
  };
  /** @type {HTMLInputElement} */
  const chooser = h("input", { type: "file", multiple: true, hidden: true, onchange: guarded(readChosen) });
  const formats = [
    ...recordFormats().map((name) => name.toUpperCase()),
    ...kinds.flatMap(({ about }) => about.sources ?? []),
  ];
  const reader = form(
    "panel fields reader",
    () => read([text.value]),
    field(t("open.paste"), text),
    h(
      "div",
      { class: "row" },
      submitButton(t("open.read")),
      button({ label: t("open.file"), icon: "book", run: () => chooser.click() }),
      chooser,
    ),
    h("p", { class: "aside" }, t("open.formats", { formats: formats.join(", ") })),
    h("details", {}, h("summary", {}, t("open.bare")), field(t("open.spec"), spec)),
  );

  takeRecords(page.signal, read);
  drawFound(found);
  const heading = hero(t("open.title"), t("open.lead"));
  const boards = h(
    "section",
    { class: "shelf" },
    h("h2", {}, t("open.boards")),
    h("div", { class: "pair" }, kinds.map(ways)),
  );
  page.show(t("nav.analysis"), h("div", { class: "sheet" }, heading, reader, found, boards, keptStudies()));
  if (sources.length > 0) found.focus();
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

function keptStudies() {
  const known = studies().filter(({ record }) => kinds.some(({ name }) => name === record.game.split(":")[0]));
  const items = known.map((study) => {
    const day = new Date(study.changed).toLocaleDateString(language);
    return removable(h("a", { class: "entry", href: studyPath(study) }, summary(study.record, day)), {
      label: t("open.forget", { name: recordTitle(study.record) }),
      confirm: t("analysis.cut-yes"),
      removed: t("common.deleted"),
      remove: () => forgetStudy(study.id),
    });
  });
  const words = [h("h2", {}, t("open.kept")), h("p", { class: "aside" }, t("analysis.kept-note"))];
  return items.length > 0 && h("section", { class: "shelf" }, words, h("ul", { class: "records" }, items));
}

/** @param {HTMLElement} section */
function drawFound(section) {
  section.hidden = sources.length === 0;
  fill(section, h("h2", {}, t("open.found")), sources.flatMap(listSource));
}

/** @param {import("./import.js").Source} source */
function listSource(source) {
  const [choice, games] = [h("div", {}), h("div", {})];
  const draw = () => {
    // The list of encodings is made once, so that it keeps the focus while the games below it change.
    if (source.sample && !choice.firstChild)
      fill(choice, encodingChoice(source.sample, source.content.encoding, choose));
    const items = source.games.map((game) => entry(game, source));
    const more = source.more && button({ label: t("home.more"), run: () => readMore(source).then(draw) });
    fill(games, h("ul", { class: "records" }, items), more);
  };
  /** @param {string} encoding */
  const choose = (encoding) => encoding && readAgain(source, encoding).then(draw, (error) => toast(explain(error)));
  draw();
  const failure = source.failure && h("p", { class: "caution" }, source.failure);
  return [source.name && h("h3", {}, source.name), failure, choice, games];
}

/**
 * @param {import("../../host/types.js").GameRead} reading
 * @param {import("./import.js").Source} source
 */
function entry(reading, { misread, games }) {
  if ("error" in reading) {
    const refused = h("b", {}, t("open.refused", { line: reading.line }));
    return h("li", { class: "caution" }, h("p", {}, refused, " ", reading.error));
  }
  const { record, notes } = reading;
  const open = () => navigate(studyPath({ id: saveStudy({ record }), record }));
  // Opening keeps the game, so its names must be whole first.
  const disabled = Boolean(misread) && JSON.stringify(record).includes("\ufffd");
  const isOnly = sources.length === 1 && games.length === 1;
  return h(
    "li",
    {},
    h("button", { type: "button", class: "entry", disabled, onclick: open }, summary(record, record.tags?.Date)),
    isOnly && !disabled && button({ label: t("open.open"), primary: true, run: open }),
    notes.map((note) => h("p", { class: "aside" }, note)),
  );
}

/**
 * @param {import("../../host/types.js").GameRecord} record
 * @param {string} [day]
 */
function summary(record, day) {
  const { game, names, turns, result } = record;
  const facts = [
    names?.some(Boolean) && variantName(game),
    t("open.turns", { count: turns.length }),
    result !== "*" && result,
    day,
  ];
  return [h("strong", {}, recordTitle(record)), h("span", { class: "aside" }, ` ${facts.filter(Boolean).join(" · ")}`)];
}

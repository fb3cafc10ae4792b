/**
 * How far the files have been read, and what came of them.
 *
 * @import { Intake, Remark, Source } from "./intake.js"
 */
import { button } from "../../lib/controls.js";
import { fill, h, refresh } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { navigate } from "../../shell/router.js";
import { lend, studyPath } from "../study/shelf.js";
import { encodingChoice } from "./encodings.js";
import { paged } from "./paged.js";

const REMARKS_SHOWN = 10;

/**
 * @param {Intake} intake
 * @param {AbortSignal} signal
 */
export function intakeReport(intake, signal) {
  const bar = h("progress", { "aria-label": t("library.reading") });
  const [counts, actions, problems] = [h("p"), h("div", { class: "row" }), h("div")];
  const heading = h("h2", { "aria-live": "polite" });
  const section = h("section", { class: "panel report", tabindex: -1 }, heading, bar, counts, actions, problems);
  const draw = () => {
    const { sources, running, isDone, failure } = intake;
    const total = (/** @type {(source: Source) => number} */ of) => sources.reduce((sum, one) => sum + of(one), 0);
    const [added, merged, bad] = [total((it) => it.added), total((it) => it.merged), total((it) => it.bad.length)];
    section.hidden = sources.length === 0;
    refresh(heading, running ? t("library.reading") : isDone ? t("open.found") : t("library.stopped"));
    Object.assign(bar, { max: total((it) => it.file.size) || 1, value: total((it) => it.bytesRead), hidden: isDone });
    const tally = [
      t("library.added", { count: added }),
      merged > 0 && t("library.merged", { count: merged }),
      bad > 0 && t("library.bad", { count: bad }),
    ];
    refresh(counts, tally.filter(Boolean).join(" · "));
    const only = sources.length === 1 && added + merged <= 1 ? sources[0].first : undefined;
    const open = only && button({ label: t("open.open"), primary: true, run: () => navigate(studyPath(lend(only))) });
    const resting = [
      open,
      !isDone && button({ label: t("library.go-on"), primary: !only, run: () => void intake.goOn() }),
      button({ label: t("common.close"), run: () => intake.clear() }),
    ];
    const hadFocus = section.contains(document.activeElement);
    if (running) refresh(actions, button({ label: t("analysis.stop"), run: () => intake.stop() }));
    else fill(actions, resting);
    const troubled = running ? [] : sources.filter(hasProblems);
    const files = troubled.length > 0 && paged("files", troubled, (source) => problemsOf(intake, source));
    fill(problems, failure && h("p", { class: "caution", role: "alert" }, failure), files);
    if (hadFocus && !section.contains(document.activeElement)) section.focus();
  };
  intake.addEventListener("change", draw, { signal });
  draw();
  return section;
}

/** @param {Source} source */
function hasProblems({ failure, bad, notes, sample }) {
  return failure || bad.length > 0 || notes.length > 0 || sample;
}

/**
 * @param {Intake} intake
 * @param {Source} source
 */
function problemsOf(intake, source) {
  const { name, failure, bad, notes, misread, sample, hints } = source;
  /** @param {Remark} remark */
  const refusal = ({ line, turn, text }) => {
    const place = turn ? t("library.refused-turn", { line, turn }) : t("open.refused", { line });
    return h("li", { class: "caution" }, h("b", {}, place), " ", text);
  };
  /** @param {Remark} remark */
  const note = ({ line, text }) => h("li", { class: "aside" }, t("library.note", { line, text }));
  const needsEncoding = sample && (misread > 0 || source.added + source.merged === 0 || !hints.encoding);
  return h(
    "li",
    {},
    name && h("h3", {}, name),
    failure && h("p", { class: "caution" }, failure),
    misread > 0 && h("p", { class: "caution" }, t("library.misread", { count: misread })),
    needsEncoding && encodingChoice(sample, hints.encoding, (encoding) => void intake.readAgain(source, encoding)),
    bad.length > 0 && paged("remarks", bad, refusal, REMARKS_SHOWN),
    notes.length > 0 && paged("remarks", notes, note, REMARKS_SHOWN),
  );
}

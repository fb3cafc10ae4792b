/** The box for a turn's comment and mark. However it is closed, what was written is kept. */
import { dialog, field, form, select, submitButton, toast } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { branchName } from "./remarks.js";
import { joined } from "./tree.js";

const MARKS = { "!!": "brilliant", "!": "good", "!?": "interesting", "?!": "doubtful", "?": "bad", "??": "very-bad" };

/** @typedef {{ comment: string, mark: string }} Remark */

/** @param {import("./analysis-board.js").Analysis} analysis */
export function editComment(analysis) {
  const { parent, turns, comment, mark } = analysis.current;
  const text = h("textarea", { rows: 4, autofocus: true }, comment);
  const marks = Object.entries(MARKS).map(([mark, name]) => [mark, `${mark} ${t(`mark.${name}`)}`]);
  const sign = select([["", t("mark.none")], ...marks], mark);
  const before = { comment, mark: sign.value };
  const open = new AbortController();

  /** @type {(from: Remark, to: Remark) => void} */
  const rewrite = (from, to) =>
    analysis.edit(({ root }) => {
      const branch = root.follow(turns);
      if (to.mark !== from.mark) branch.mark = to.mark;
      if (to.comment === from.comment) return;
      // Another tab may have written here meanwhile.
      branch.comment = branch.comment === from.comment ? to.comment : joined(branch.comment, to.comment);
    });

  /** @param {boolean} meant Whether Save was pressed. */
  const save = (meant) => {
    if (open.signal.aborted) return;
    open.abort();
    slip.close();
    const after = { comment: text.value.trim(), mark: sign.value };
    if (after.comment === comment && after.mark === before.mark) return;
    rewrite(before, after);
    if (!meant || !after.comment.includes(comment)) toast(t("analysis.saved"), { undo: () => rewrite(after, before) });
  };

  const fields = [field(t("analysis.comment"), text), parent && field(t("analysis.mark"), sign)];
  const box = form("fields", () => save(true), fields, submitButton(t("analysis.save")));
  const slip = dialog(branchName(analysis.current), box);
  slip.addEventListener("close", () => save(false));
  addEventListener("pagehide", () => save(false), { signal: open.signal });
}

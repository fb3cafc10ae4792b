/**
 * A shared study, to step through but not to change. It stores nothing, and asks the host only what anybody may.
 *
 * @import { Branch } from "../study/tree.js"
 */
import { HostError } from "../../host/error.js";
import { host } from "../../host/index.js";
import { fill, h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { Easel } from "../study/easel.js";
import { noteOn } from "../study/remarks.js";
import { Tree } from "../study/tree.js";
import { TreeView } from "../study/tree-view.js";
import { headline, recordTitle } from "../study/words.js";

/**
 * @param {string} id
 * @param {AbortSignal} signal
 */
export async function readStudy(id, signal) {
  const study = await host.sharedStudy(id).catch((error) => {
    throw error instanceof HostError && error.code === "not-found" ? { wording: { key: "shared.gone" } } : error;
  });
  const tree = new Tree(study);
  const ownTitle = study.title !== recordTitle(tree.heading) && study.title;
  const title = ownTitle || headline(tree.heading);
  const easel = new Easel("analysis", signal);
  const { desk } = easel;
  desk.board.whole = true;
  let current = tree.root;

  /** @param {Branch} branch */
  const go = (branch) => {
    const replay = branch.parent === current;
    current = branch;
    view.select(branch);
    easel.start(async () => {
      const { status } = await easel.show(tree.heading.game, branch.turns, { replay });
      desk.board.setMarks(branch.drawn);
      desk.say(noteOn(tree.heading, branch, status));
    });
  };
  const view = new TreeView(tree, go, signal);
  const players = ownTitle && tree.heading.names?.some(Boolean) && headline(tree.heading);
  fill(desk.heading, h("h1", {}, title), players && h("p", { class: "aside players" }, players));
  fill(desk.extra, view.element);
  desk.element.classList.add("shared");
  view.redraw(tree.root);
  go(tree.root);
  const branches = inReadingOrder(tree.root);
  const goToRemark = () => {
    const after = branches.indexOf(current) + 1;
    go([...branches.slice(after), ...branches].find(hasRemark) ?? current);
  };
  /** @type {import("../../lib/controls.js").Action[]} */
  const tools = [{ label: t("game.flip"), icon: "flip", run: () => desk.board.flip(!desk.board.flipped) }];
  if (branches.some((branch) => branch.parent && hasRemark(branch))) {
    tools.unshift({ label: t("shared.next"), icon: "comment", primary: true, run: goToRemark });
  }
  return { title, tree, desk, tools, turns: () => current.turns };
}

/** @param {Branch} branch */
function hasRemark({ comment, preface, drawn }) {
  return Boolean(comment || preface) || drawn.length > 0;
}

/**
 * Every position, each variation before the rest of the line that it leaves.
 *
 * @param {Branch} root
 */
function inReadingOrder(root) {
  const branches = [];
  const waiting = [root];
  for (let branch = waiting.pop(); branch; branch = waiting.pop()) {
    branches.push(branch);
    const [main, ...variations] = branch.children;
    if (main) waiting.push(main, ...variations.reverse());
  }
  return branches;
}

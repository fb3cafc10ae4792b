/** A shared study, to step through but not to change. It stores nothing, and asks the host only what anybody may. */
import { HostError } from "../../host/error.js";
import { host } from "../../host/index.js";
import { fill, h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { Easel } from "../study/easel.js";
import { noteOn } from "../study/remarks.js";
import { Tree } from "../study/tree.js";
import { TreeView } from "../study/tree-view.js";
import { headline } from "../study/words.js";

/**
 * @param {string} id
 * @param {AbortSignal} signal
 */
export async function readStudy(id, signal) {
  const study = await host.sharedStudy(id).catch((error) => {
    throw error instanceof HostError && error.code === "not-found" ? { wording: { key: "shared.gone" } } : error;
  });
  const tree = new Tree(study);
  const title = study.title ?? headline(tree.heading);
  const easel = new Easel("analysis", signal);
  const { desk } = easel;
  desk.board.whole = true;
  let current = tree.root;

  /** @param {import("../study/tree.js").Branch} branch */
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
  const players = study.title && tree.heading.names?.some(Boolean) && headline(tree.heading);
  fill(desk.heading, h("h1", {}, title), players && h("p", { class: "aside players" }, players));
  fill(desk.extra, view.element);
  desk.element.classList.add("shared");
  view.redraw(tree.root);
  go(tree.root);
  /** @type {import("../../lib/controls.js").Action} */
  const flip = { label: t("game.flip"), icon: "flip", run: () => desk.board.flip(!desk.board.flipped) };
  return { title, tree, desk, flip, turns: () => current.turns };
}

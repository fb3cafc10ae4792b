/**
 * The analysis board's buttons and its menu.
 *
 * @import { Analysis } from "./analysis-board.js"
 */

import { host } from "../../host/index.js";
import { menu } from "../../lib/controls.js";
import { t } from "../../lib/messages.js";
import { canBeCopied, kindOf } from "../../shell/catalogue.js";
import { navigate } from "../../shell/router.js";
import { share } from "../shared/share.js";
import { askForLevel, exportTree, showLink } from "./dialogs.js";
import { guessQuery } from "./guessed.js";
import { marksQuery, positionPath } from "./words.js";

/**
 * @param {Analysis} analysis
 * @returns {import("../../lib/controls.js").Action[]}
 */
export function analysisTools(analysis) {
  const { tree, current } = analysis;
  const review = () => navigate(analysis.pathTo("review", current.last));
  /** @type {(name: import("./panels.js").PanelName) => { pressed: boolean, run: () => unknown }} */
  const panel = (name) => ({ pressed: analysis.panel === name, run: () => analysis.toggle(name) });
  return [
    { label: t("analysis.computer"), icon: "hint", ...panel("computer") },
    { label: t("analysis.explorer"), icon: "lines", ...panel("explorer") },
    { label: t("marks.draw"), icon: "arrow", ...panel("draw") },
    { label: t("game.review"), icon: "search", disabled: tree.root.children.length === 0, run: review },
    { label: t("game.more"), icon: "more", run: () => openMenu(analysis) },
  ];
}

/** @param {Analysis} analysis */
function openMenu(analysis) {
  const { easel, tree, current } = analysis;
  const { board } = easel.desk;
  const [{ game }, { parent, turns }] = [tree.heading, current];
  const more = { ...guessQuery(tree.heading), ...marksQuery(current.drawn) };
  const mover = easel.position?.status.to_move;
  const canBeProved = Boolean(mover) && easel.position?.seats === 2;
  const promote = () => analysis.edit((tree) => tree.promote(turns));
  const playOn = () => askForLevel(game, (level) => analysis.spar({ seat: mover ?? 1, level }));
  menu(t("game.more"), [
    !current.inMainLine && { label: t("analysis.promote"), icon: "check", run: promote },
    parent && { label: t("analysis.cut"), icon: "close", run: () => analysis.cut(turns) },
    analysis.deleted.length > 0 && { label: t("analysis.uncut"), icon: "undo", run: analysis.deleted.at(-1) },
    { label: t("game.flip"), icon: "flip", run: () => board.flip(!board.flipped) },
    {
      label: t(kindOf(game).about.overlay),
      icon: "shade",
      pressed: easel.shaded,
      run: () => easel.shade(!easel.shaded),
    },
    canBeProved && { label: t("prove.title"), icon: "check", href: analysis.pathTo("prove", current) },
    Boolean(mover) && { label: t("analysis.play-on"), icon: "flag", run: playOn },
    canBeCopied(game) && { label: t("analysis.edit"), icon: "pencil", href: analysis.pathTo("editor", current) },
    { label: t("analysis.link"), icon: "link", run: () => showLink(positionPath("analysis", game, turns, more)) },
    host.online && { label: t("shared.share"), icon: "people", run: () => share(analysis) },
    { label: t("export.title"), icon: "download", run: () => exportTree(analysis.tree) },
    { label: t("nav.print"), icon: "print", href: positionPath("print", game, turns, more) },
    { label: t("library.find"), icon: "search", href: positionPath("library", game, turns) },
    { label: t("open.another"), icon: "book", href: "analysis" },
  ]);
}

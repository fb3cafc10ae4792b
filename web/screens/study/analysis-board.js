/**
 * The analysis board: a tree to walk about in and change, with a panel above the board.
 *
 * @import { Branch } from "./tree.js"
 * @import { Notebook } from "./notebook.js"
 * @import { Panel, PanelName } from "./panels.js"
 */
import { host } from "../../host/index.js";
import { toast } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { recall, remember } from "../../lib/storage.js";
import { rewritePath } from "../../shell/router.js";
import { levelName } from "../ladder/levels.js";
import { analysisTools } from "./analysis-tools.js";
import { editComment } from "./comment.js";
import { Easel } from "./easel.js";
import { guessQuery } from "./guessed.js";
import { drawingHelp } from "./palette.js";
import { loadExplorer, panelsOf } from "./panels.js";
import { noteOn, outlook } from "./remarks.js";
import { isSaved } from "./shelf.js";
import { TreeView } from "./tree-view.js";
import { headline, marksQuery, positionPath } from "./words.js";

/** Browsers refuse to change the address more than a few times a second. */
const ADDRESS_DELAY_MS = 350;

export class Analysis {
  /** Whether the computer's best turns are shown. */
  advising = recall("analysis", { advising: true }).advising !== false;
  /** @type {{ seat: number, level: number } | null} Set while the computer plays every other seat. */
  sparring = null;
  /** @type {(() => void)[]} For each deletion on this page, the way to undo it. */
  deleted = [];
  /** @type {PanelName | undefined} The panel that stands in for the computer's. */
  #opened;
  /** @type {Partial<Record<PanelName, Panel>>} */
  #panels;
  #view;
  #notebook;
  #signal;
  #title = h("h1");
  #caution = h("p", { class: "caution unsaved" }, t("analysis.not-saved"));
  #strip = h("div");
  #addressTimer = 0;

  /**
   * @param {import("../../shell/router.js").Page} page
   * @param {Notebook} notebook
   */
  constructor({ signal }, notebook) {
    const { tree } = notebook;
    this.current = tree.root;
    this.easel = new Easel("analysis", signal);
    this.#notebook = notebook;
    this.#signal = signal;
    const { desk } = this.easel;
    this.#view = new TreeView(tree, (branch) => this.go(branch), signal);
    this.#panels = panelsOf(this);
    fill(desk.heading, this.#title, this.#caution, this.#strip);
    fill(desk.extra, this.#view.element);
    notebook.follow(() => this.#catchUp(), signal);
    signal.addEventListener("abort", () => {
      this.#stopPanels();
      clearTimeout(this.#addressTimer);
    });
  }

  get tree() {
    return this.#notebook.tree;
  }

  /** Unknown until it has been changed. */
  get id() {
    return this.#notebook.id;
  }

  /** @returns {PanelName} The one that is shown. */
  get panel() {
    return this.#opened ?? (this.advising && !this.sparring ? "computer" : "quiet");
  }

  /** @param {string[]} turns */
  open(turns, replay = false) {
    const branch = this.tree.root.follow(turns);
    this.#view.redraw(this.tree.root);
    this.go(branch, replay);
  }

  /**
   * Shows a position, and waits for a turn there.
   *
   * @param {Branch} branch
   */
  go(branch, replay = branch.parent === this.current) {
    const { easel, sparring } = this;
    const [{ game }, { turns }] = [this.tree.heading, branch];
    this.current = branch;
    this.#stopPanels();
    this.#view.select(branch);
    this.#drawControls();
    this.#writeAddressSoon();
    easel.start(async () => {
      const position = await easel.show(game, turns, { replay });
      easel.desk.board.setMarks(this.current.drawn);
      this.say();
      this.#panels[this.panel]?.show(position);
      if (position.status.over) return;
      if (sparring && position.status.to_move !== sparring.seat && branch.children.length === 0) {
        easel.desk.say({ title: t("game.thinking", { name: levelName(sparring.level) }) });
        return this.play((await easel.call(() => host.advice(game, turns, { level: sparring.level }))).turn);
      }
      this.play(await easel.ask(position), false);
    });
  }

  /**
   * Changes the tree, keeps it, and shows a position of it.
   *
   * @param {import("./notebook.js").Edit} change
   */
  edit(change, turns = this.current.turns, replay = false) {
    const isNew = this.#notebook.id === undefined;
    this.#notebook.edit(change);
    if (this.#signal.aborted) return;
    this.open(turns, replay);
    if (isNew) this.#writeAddress();
  }

  /**
   * Changes the tree and keeps it, and leaves the position and any search alone.
   *
   * @param {import("./notebook.js").Edit} change
   */
  note(change) {
    this.#notebook.edit(change);
    if (this.#signal.aborted) return;
    this.#catchUp();
    this.#writeAddressSoon();
  }

  /** @param {string[]} turns The last goes, with all that follows it. */
  cut(turns) {
    /** @type {import("./notebook.js").Edit} */
    let putBack;
    /** @type {import("./notebook.js").Edit} */
    const remove = (tree) => {
      putBack = tree.cut(turns);
    };
    const pending = new AbortController();
    const undo = () => {
      pending.abort();
      this.deleted = this.deleted.filter((other) => other !== undo);
      this.edit(putBack, turns);
    };
    this.deleted.push(undo);
    this.edit(remove, turns.slice(0, -1));
    toast(t("common.deleted"), { undo, signal: pending.signal });
  }

  /**
   * Opens a panel, or closes it if it is open.
   *
   * @param {PanelName} name
   */
  async toggle(name) {
    if (name === "explorer") this.#panels.explorer ??= await loadExplorer(this, this.#signal);
    if (this.#signal.aborted) return;
    const closes = this.panel === name;
    if (name === "computer") {
      this.advising = !closes;
      remember("analysis", { advising: this.advising });
    }
    this.#opened = closes || name === "computer" ? undefined : name;
    if (name !== "draw") this.sparring = null;
    this.go(this.current);
  }

  /** @param {Analysis["sparring"]} sparring */
  spar(sparring) {
    this.sparring = sparring;
    this.#opened = undefined;
    this.go(this.current);
  }

  /**
   * Another page's address for a branch. It leads to the names and comments too, on this device.
   *
   * @param {string} page
   * @param {Branch} branch
   * @param {Record<string, string>} [more]
   */
  pathTo(page, branch, more = {}) {
    const [{ heading }, { id }] = [this.tree, this.#notebook];
    const own = { ...(id && { study: id }), ...(this.easel.desk.board.flipped && { flipped: "" }) };
    return positionPath(page, heading.game, branch.turns, { ...own, ...guessQuery(heading), ...more });
  }

  /** @param {string} turn */
  play(turn, replay = true) {
    const turns = [...this.current.turns, turn];
    this.edit(({ root }) => root.follow(turns), turns, replay);
  }

  /** Shows changes, such as another tab's, and leaves a turn that has been begun alone. */
  #catchUp() {
    const { plies, turns } = this.current;
    this.current = this.tree.root.reach(turns);
    this.#view.redraw(this.tree.root);
    if (this.current.plies < plies) return this.go(this.current, false);
    this.#view.select(this.current);
    this.#drawControls();
    this.easel.desk.board.setMarks(this.current.drawn);
    this.say();
  }

  #writeAddressSoon() {
    clearTimeout(this.#addressTimer);
    this.#addressTimer = setTimeout(() => this.#writeAddress(), ADDRESS_DELAY_MS);
  }

  #writeAddress() {
    const { current, sparring } = this;
    const more = {
      ...(sparring && { seat: `${sparring.seat}`, level: `${sparring.level}` }),
      ...(this.panel === "explorer" && { explore: "" }),
      ...marksQuery(current.drawn),
    };
    rewritePath(this.pathTo("analysis", current, more));
  }

  #drawControls() {
    this.easel.desk.setTools(analysisTools(this));
    this.#title.textContent = headline(this.tree.heading, !this.tree.wasPlayed(this.tree.root.last.turns));
    this.#caution.hidden = isSaved(this.#notebook.id);
    const element = this.#panels[this.panel]?.element;
    this.#strip.className = `strip strip-${this.panel}`;
    if (element !== this.#strip.firstChild) fill(this.#strip, element);
  }

  #stopPanels() {
    for (const panel of Object.values(this.#panels)) panel.stop();
  }

  /**
   * Writes the note under the board.
   *
   * @param {import("../../host/types.js").Advice} [advice]
   */
  say(advice) {
    const { position, desk } = this.easel;
    if (!position) return;
    const { heading } = this.tree;
    const note = noteOn(heading, this.current, position.status, advice && outlook(heading, position, advice));
    /** @type {import("../../lib/controls.js").Action} */
    const comment = { label: t("analysis.comment"), icon: "comment", run: () => editComment(this) };
    desk.say({ ...(this.panel === "draw" ? { text: drawingHelp() } : note), asides: [comment] });
  }
}

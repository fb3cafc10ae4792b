/**
 * The library's search, and what it finds.
 *
 * @import { Entry } from "./entries.js"
 */
import { picture } from "../../board/picture.js";
import { button, menu, toast } from "../../lib/controls.js";
import { fill, h, refresh } from "../../lib/dom.js";
import { explain, t } from "../../lib/messages.js";
import { navigate, rewritePath } from "../../shell/router.js";
import { positionPath } from "../study/words.js";
import { askToDelete, askToExport, askToMove } from "./dialogs.js";
import { analyses, canBeDeleted, deleteOne } from "./entries.js";
import { Filters } from "./filters.js";
import { PAGE, paged } from "./paged.js";
import { readRecords } from "./pieces.js";
import { entryLink, titleOf } from "./row.js";
import { found, through, wholeName } from "./search.js";
import { libraryOf } from "./store.js";

/** Long enough to type the next letter, and for browsers to allow the address to change. */
const TYPING_MS = 300;

export class Listing {
  /** @type {Entry[]} */
  #entries = [];
  /** @type {Map<string, number[]>} */
  #keysOfAnalyses = new Map();
  #failure = h("p", { class: "caution", role: "alert", hidden: true });
  #count = h("h2", { "aria-live": "polite", tabindex: -1 });
  #advice = h("p", { role: "status" });
  #tools = h("div", { class: "row" });
  #rows = h("div");
  #found = h("section", { class: "shelf found" });
  #timer = 0;
  #filters;
  #position;
  #signal;

  /**
   * @param {import("../../shell/router.js").Page} page
   * @param {import("../../host/server.js").Position} [position] Only the games through it are listed.
   */
  constructor({ query, signal }, position) {
    this.#position = position;
    this.#signal = signal;
    this.#filters = new Filters(query, () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#search(), TYPING_MS);
    });
    const parts = [this.#filters.element, this.#positionPanel(), this.#count, this.#advice, this.#tools, this.#rows];
    fill(this.#found, parts);
    this.element = h("div", {}, this.#failure, this.#found);
  }

  get isEmpty() {
    return this.#entries.length === 0;
  }

  /** @param {unknown} error */
  fail(error) {
    refresh(this.#failure, explain(error));
    this.#failure.hidden = false;
    return [];
  }

  async load() {
    const [cards, studies] = [
      await libraryOf()
        .cards()
        .catch((error) => this.fail(error)),
      analyses(),
    ];
    const unknown = this.#position ? studies.filter(({ key }) => !this.#keysOfAnalyses.has(key)) : [];
    const lines = unknown.map(({ study: { record } }) => ({ game: record.game, turns: record.turns }));
    for (const [index, reading] of (await readRecords(lines).catch((error) => this.fail(error))).entries()) {
      this.#keysOfAnalyses.set(unknown[index].key, "keys" in reading ? reading.keys : []);
    }
    this.#entries = [...cards, ...studies];
    this.#filters.offerFolders(this.#entries);
    this.#draw(Math.max(PAGE, this.#rows.querySelectorAll("li").length));
  }

  /** @param {import("../../host/server.js").Position | null} [position] */
  #path(position = this.#position) {
    const given = Object.entries(this.#filters.search).filter(([, value]) => value);
    if (position) return positionPath("library", position.game, position.turns, Object.fromEntries(given));
    return given.length > 0 ? `library?${new URLSearchParams(given)}` : "library";
  }

  #search() {
    if (this.#signal.aborted) return;
    this.#draw(PAGE);
    rewritePath(this.#path());
  }

  #positionPanel() {
    const position = this.#position;
    if (!position) return h("p", { class: "aside" }, t("library.position-help"));
    const board = positionPath("analysis", position.game, position.turns);
    const drop = button({ label: t("library.any-position"), run: () => navigate(this.#path(null)) });
    return h(
      "div",
      { class: "panel pictured" },
      h("a", { class: "frame", href: board, "aria-label": t("nav.analysis") }, picture(position.scene)),
      h("div", {}, h("p", {}, t("library.position")), drop),
    );
  }

  /** @param {number} shown */
  #draw(shown) {
    const [all, { search }] = [this.#entries, this.#filters];
    const plies = this.#position && through(all, this.#position.keys, this.#keysOfAnalyses);
    const entries = found(plies ? [...plies.keys()] : all, search);
    const player = wholeName(all, search.player);
    const moved = (/** @type {string} */ folder) => {
      if (search.in.startsWith("/")) this.#filters.offerFolders(all, folder ? `/${folder}` : "loose");
      return this.load().then(() => this.#search());
    };
    const tools = [
      {
        label: t(entries.length === all.length ? "library.export-all" : "library.export"),
        run: () => askToExport(entries),
      },
      { label: t("library.move"), run: () => askToMove(entries, moved) },
      entries.some(canBeDeleted) && { label: t("library.delete"), run: () => askToDelete(entries, () => this.load()) },
      player && { label: t("library.drills"), href: `drills?${new URLSearchParams({ player })}` },
    ];
    this.#found.hidden = this.isEmpty && !this.#position;
    this.#filters.offerNames(all);
    refresh(this.#count, t("library.games", { count: entries.length }));
    const meansOwn = search.in === "own" || (!search.player && ["won", "lost"].includes(search.result));
    refresh(this.#advice, meansOwn && all.some((entry) => !("study" in entry) && !entry.yours) && t("library.whose"));
    const hadFocus = this.#rows.contains(document.activeElement) || this.#tools.contains(document.activeElement);
    fill(this.#tools, entries.length > 0 && tools.map((tool) => tool && button(tool)));
    fill(
      this.#rows,
      paged("records", entries, (entry) => this.#row(entry, plies?.get(entry)), shown),
    );
    if (hadFocus && !this.#found.contains(document.activeElement)) this.#count.focus({ preventScroll: true });
  }

  /**
   * @param {Entry} entry
   * @param {number} [ply]
   */
  #row(entry, ply) {
    const remove = async () => {
      const bringBack = await deleteOne(entry);
      const undo = async () => {
        await bringBack();
        await this.load();
      };
      await this.load();
      toast(t("common.deleted"), { undo });
    };
    const run = () =>
      menu(titleOf(entry), [
        { label: t("library.move"), icon: "book", run: () => askToMove([entry], () => this.load()) },
        canBeDeleted(entry) && { label: t("library.delete"), icon: "close", run: remove },
      ]);
    const more = button({ label: t("library.more", { name: titleOf(entry) }), icon: "more", iconOnly: true, run });
    more.dataset.key = "study" in entry ? entry.study.id : `${entry.id}`;
    return h("li", {}, entryLink(entry, ply), more);
  }
}

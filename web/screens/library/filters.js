/**
 * The library's search form.
 *
 * @import { Entry } from "./entries.js"
 * @import { Search } from "./search.js"
 */
import { field, form, select } from "../../lib/controls.js";
import { h, refresh } from "../../lib/dom.js";
import { language, t } from "../../lib/messages.js";
import { folded } from "./card.js";
import { RESULTS, SHELVES } from "./search.js";

const NAMES_OFFERED = 20;

export class Filters {
  #names = h("datalist", { id: "players" });
  #folders = h("datalist", { id: "folders" });
  #controls;

  /**
   * @param {URLSearchParams} query
   * @param {() => void} changed
   */
  constructor(query, changed) {
    /** @type {(name: string, attributes: import("../../lib/dom.js").Attributes) => HTMLInputElement} */
    const input = (name, attributes) => h("input", { ...attributes, value: query.get(name), oninput: changed });
    const results = ["", ...Object.keys(RESULTS)].map((name) => [name, t(`library.result-${name || "any"}`)]);
    const controls = {
      player: input("player", { type: "search", list: "players", autocapitalize: "off", autocomplete: "off" }),
      in: select([[query.get("in") ?? ""]], "", changed),
      result: select(results, query.get("result") ?? "", changed),
      from: input("from", { type: "date" }),
      to: input("to", { type: "date" }),
    };
    const fields = Object.entries(controls).map(([name, control]) => field(t(`library.search-${name}`), control));
    this.#controls = controls;
    this.element = form("filters", changed, fields, this.#names, this.#folders);
    this.element.setAttribute("role", "search");
  }

  /** @returns {Search} */
  get search() {
    const { player, result, from, to, in: shelf } = this.#controls;
    return { player: player.value, in: shelf.value, result: result.value, from: from.value, to: to.value };
  }

  /**
   * Offers the folders that there are.
   *
   * @param {Entry[]} entries
   * @param {string} [chosen]
   */
  offerFolders(entries, chosen = this.search.in) {
    const all = new Set([...entries.map(({ folder }) => folder), chosen.startsWith("/") ? chosen.slice(1) : ""]);
    const folders = [...all].filter(Boolean).sort(new Intl.Collator(language, { numeric: true }).compare);
    const shelves = ["", ...Object.keys(SHELVES)].map((name) => [name, t(`library.in-${name || "all"}`)]);
    refresh(this.#controls.in, options([...shelves, ...folders.map((name) => [`/${name}`, name])]));
    refresh(this.#folders, options(folders.map((name) => [name])));
    this.#controls.in.value = chosen;
    if (this.#controls.in.selectedIndex < 0) this.#controls.in.value = "";
  }

  /**
   * Offers the names that fit what is typed, those with the most games first.
   *
   * @param {Entry[]} entries
   */
  offerNames(entries) {
    const [typed, counts] = [folded(this.search.player), new Map()];
    for (const { names } of entries) for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
    const fitting = [...counts].filter(([name]) => name && folded(name).includes(typed));
    const commonest = fitting.sort((one, other) => other[1] - one[1]).slice(0, NAMES_OFFERED);
    refresh(this.#names, options(commonest.map(([name]) => [name])));
  }
}

/** @param {string[][]} all Each value, with any label. */
function options(all) {
  return all.map(([value, label]) => h("option", { value }, label));
}

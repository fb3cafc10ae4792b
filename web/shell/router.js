/**
 * @typedef {object} Route
 * @property {string} path Relative to the base. `:name` matches one part, `:name?` one part or none.
 * @property {() => Promise<{ default: (page: Page) => unknown }>} load
 * @property {string[]} styles The names of its style sheets, which are loaded first.
 *
 * @typedef {object} Page
 * @property {Record<string, string>} params
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Aborted when the page is left.
 * @property {(title: string, ...content: import("../lib/dom.js").Child[]) => void} show Replaces the page's content.
 * @property {(title: string) => void} setTitle
 */
import { HostError } from "../host/error.js";
import { host } from "../host/index.js";
import { button } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { explain, t } from "../lib/messages.js";
import { loadCatalogue } from "./catalogue.js";

/** @type {Route[]} */
let routes = [];
let leaving = new AbortController();
const tab = { title: "", count: 0 };

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/** Aborted when the page that is open now is left. */
export function pageSignal() {
  return leaving.signal;
}

/** @param {number} count Of what waits for the person. */
export function countInTitle(count) {
  nameTab({ count });
}

/** @param {Partial<typeof tab>} change */
function nameTab(change) {
  const { title, count } = Object.assign(tab, change);
  document.title = `${count > 0 ? `(${count}) ` : ""}${title ? `${title} · ` : ""}Quadrille`;
}

/** The page's path, relative to the base. */
export function currentPath() {
  return splitPath().path;
}

/** @param {string} [place] A path with any query and fragment. */
function splitPath(place = host.pathOf(location.href) ?? "") {
  const [, path, query] = /** @type {string[]} */ (place.match(/^([^?#]*)([^#]*)/));
  return { path, query: new URLSearchParams(query) };
}

/**
 * @param {string} path Relative to the base.
 * @param {{ replace?: boolean, state?: object | null }} [options] `state` becomes `history.state`.
 */
export function navigate(path, { replace = false, state = null } = {}) {
  history[replace ? "replaceState" : "pushState"](state, "", host.address(path));
  openPage();
}

/**
 * Changes the address of the page that is open, without opening it again.
 *
 * @param {string} path Relative to the base.
 */
export function rewritePath(path) {
  history.replaceState(history.state, "", host.address(path));
}

/** @param {Route[]} all */
export function startRouter(all) {
  routes = all;
  addEventListener("popstate", openPage);
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    const modified = event.button !== 0 || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (!link || modified || event.defaultPrevented || link.target || link.hasAttribute("download")) return;
    const place = host.pathOf(link.href);
    if (place === null || !findRoute(splitPath(place).path)) return;
    event.preventDefault();
    navigate(place);
  });
  openPage();
}

async function openPage() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  for (const slip of document.querySelectorAll("dialog")) slip.close();
  dispatchEvent(new Event("quadrille-page"));
  let shown = false;

  /** @type {Page["setTitle"]} */
  const setTitle = (title) => {
    if (!signal.aborted) nameTab({ title });
  };
  /** @type {Page["show"]} */
  const show = (title, ...content) => {
    if (signal.aborted) return;
    setTitle(title);
    // A remark made as the last page was left is still to be read.
    fill(main, content, main.querySelector(":scope > .toast"));
    if (shown) return;
    shown = true;
    scrollTo(0, 0);
    main.focus({ preventScroll: true });
  };

  try {
    const { path, query } = splitPath();
    const found = findRoute(path);
    if (!found) throw new HostError("not-found", 404);
    const { load, styles, params } = found;
    const [module] = await Promise.all([load(), loadCatalogue(), ...styles.map(loadStyle)]);
    if (signal.aborted) return;
    await module.default({ params, query, signal, show, setTitle });
  } catch (error) {
    const retry = button({ label: t("common.retry"), run: () => location.reload() });
    const actions = h("p", { class: "row" }, button({ label: t("common.home"), href: "", primary: true }), retry);
    // A script that does not arrive fails with no code of ours.
    const unreachable = error instanceof HostError ? error.code === "offline" : !navigator.onLine;
    const text = unreachable ? t(host.online ? "error.offline" : "error.not-downloaded") : explain(error);
    show(t("error.title"), h("div", { class: "sheet" }, h("h1", {}, t("error.title")), h("p", {}, text), actions));
  }
}

/** @param {string} path */
function findRoute(path) {
  for (const route of routes) {
    const pattern = route.path.replace(/\/:(\w+)(\??)/g, "(?:/(?<$1>[^/]+))$2");
    const match = path.match(`^${pattern}/?$`);
    if (match) return { ...route, params: { ...match.groups } };
  }
  return undefined;
}

/**
 * Adds a style sheet, once. One that does not arrive is asked for again by the next page that needs it.
 *
 * @param {string} name
 */
export function loadStyle(name) {
  const href = `style/${name}.css`;
  const add = () =>
    new Promise((done) => {
      const failed = () => {
        link.remove();
        done(sheets.delete(href));
      };
      const link = h("link", { rel: "stylesheet", href, onload: done, onerror: failed });
      document.head.append(link);
    });
  if (!sheets.has(href)) sheets.set(href, add());
  return sheets.get(href);
}

/**
 * A shared study inside another site's page. It stands in for main.js, and has neither the router nor a person, so
 * whoever frames it cannot make it act for anybody.
 */
import { host } from "./host/index.js";
import { fill, h } from "./lib/dom.js";
import { addMessages, explain, language, t } from "./lib/messages.js";
import { readStudy } from "./screens/shared/reader.js";
import { loadCatalogue } from "./shell/catalogue.js";
import { loadStyle } from "./shell/router.js";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const [, id] = location.pathname.match(/\/embed\/([^/]*)/) ?? [];
const query = new URLSearchParams(location.search);
document.documentElement.lang = language;
document.documentElement.classList.add("embedded");
document.documentElement.classList.toggle("notation", query.has("notation"));
document.documentElement.dataset.theme = query.get("theme") ?? "";

await Promise.all([host.messages(language).then(addMessages), ...["study", "analysis"].map(loadStyle)]);
try {
  await loadCatalogue();
  const { title, desk, tools } = await readStudy(id, new AbortController().signal);
  const open = () => void window.open(host.address(`s/${id}`), "_blank", "noopener");
  desk.setTools([...tools, { label: t("shared.open"), icon: "link", run: open }]);
  desk.board.flip(query.has("flipped"));
  // A swipe over the board must scroll the page around it.
  desk.board.element.classList.add("still");
  document.title = title;
  fill(main, desk.element);
} catch (error) {
  fill(main, h("p", { class: "sheet" }, explain(error)));
}

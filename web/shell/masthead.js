/** The top of every page: the name, the sections and the settings. */
import { host } from "../host/index.js";
import { button, checkbox, dialog, field, select } from "../lib/controls.js";
import { fill, h, refresh } from "../lib/dom.js";
import { language, languages, t } from "../lib/messages.js";
import { changeSettings, settings } from "../lib/settings.js";
import { chime, unlockSound } from "../lib/sound.js";
import { me, people } from "./person.js";
import { pushSwitch } from "./push.js";
import { currentPath } from "./router.js";
import { waiting } from "./waiting.js";

/** All are in the menu. The bar of a wide screen has room for the `main` ones, and a wider one for the `next`. */
const SECTIONS = [
  { path: "", label: "nav.play", rank: "main" },
  { path: "lobby", label: "nav.lobby", rank: "main", served: true },
  { path: "games", label: "nav.games", rank: "main" },
  { path: "ratings", label: "nav.ratings", served: true },
  { path: "rules", label: "nav.rules", rank: "next" },
  { path: "lessons", label: "nav.lessons", rank: "main" },
  { path: "puzzles", label: "nav.puzzles", rank: "main" },
  { path: "drills", label: "nav.drills" },
  { path: "analysis", label: "nav.analysis", rank: "main" },
  { path: "library", label: "nav.library", rank: "next" },
  { path: "print", label: "nav.print", rank: "main" },
  { path: "clubs", label: "club.clubs", served: true },
].filter(({ served }) => host.online || !served);
const LARGEST_COUNT = 99;
const LETTERS_SHOWN = 9;

const badge = h("div", { class: "waiting" });

export function drawMasthead() {
  fill(
    /** @type {Element} */ (document.querySelector(".masthead")),
    h("a", { class: "wordmark", href: "" }, h("img", { src: "icon.svg", alt: "" }), "Quadrille"),
    h("nav", { "aria-label": t("nav.label") }, SECTIONS.filter(({ rank }) => rank).map(sectionLink)),
    badge,
    youLink(),
    button({ label: t("nav.menu"), icon: "menu", iconOnly: true, run: openMenu }),
  );
}

/** The count of what waits for the person. */
export function drawBadge() {
  const { games, challenges } = waiting();
  const count = games.length + challenges;
  const label = [
    games.length > 0 && t("waiting.games", { count: games.length }),
    challenges > 0 && t("waiting.challenges", { count: challenges }),
  ]
    .filter(Boolean)
    .join(", ");
  const attributes = {
    href: games.length > 0 ? "games" : "lobby",
    "aria-label": label,
    title: label,
    "data-key": "count",
  };
  refresh(
    badge,
    count > 0 && h("a", attributes, h("span", {}, count > LARGEST_COUNT ? `${LARGEST_COUNT}+` : `${count}`)),
  );
}

/** On a shared device it says whose turn it is to use it. */
function youLink() {
  const letters = people().length > 1 ? [...me().name] : [];
  const name = letters.length > LETTERS_SHOWN ? `${letters.slice(0, LETTERS_SHOWN - 1).join("")}…` : letters.join("");
  const link = button({
    href: "me",
    ...(name ? { label: name } : { label: t("me.title"), icon: "person", iconOnly: true }),
  });
  link.classList.add("you");
  return link;
}

export function applyTheme() {
  document.documentElement.dataset.theme = settings().theme;
  document.documentElement.classList.toggle("notation", settings().notation);
}

/** @param {(typeof SECTIONS)[number]} section */
function sectionLink({ path, label, rank }) {
  const isOpen = path === currentPath().split("/")[0];
  return h("a", { href: path, "data-rank": rank, "aria-current": isOpen && "page" }, t(label));
}

function openMenu() {
  const { theme, sound, confirmTurns } = settings();
  const themes = ["", "light", "dark"].map((name) => [name, t(`settings.theme-${name || "auto"}`)]);
  const chooseTheme = select(themes, theme, (chosen) => {
    changeSettings({ theme: chosen });
    applyTheme();
  });
  const chooseLanguage = select(languages, language, (chosen) => {
    changeSettings({ language: chosen });
    location.reload();
  });
  dialog(
    t("nav.menu"),
    h("div", { class: "sections" }, SECTIONS.map(sectionLink)),
    field(t("settings.language"), chooseLanguage),
    field(t("settings.theme"), chooseTheme),
    checkbox(t("settings.sound"), sound, (checked) => {
      changeSettings({ sound: checked });
      unlockSound();
      chime();
    }),
    checkbox(t("settings.confirm"), confirmTurns, (checked) => changeSettings({ confirmTurns: checked })),
    checkbox(t("settings.notation"), settings().notation, (checked) => {
      changeSettings({ notation: checked });
      applyTheme();
    }),
    host.online && pushSwitch(),
  );
}

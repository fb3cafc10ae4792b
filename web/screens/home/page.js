/** The first page: the ways to begin, games to go on with, every game's presets, and the way into a room. */

import { host } from "../../host/index.js";
import { button, field, form, submitButton } from "../../lib/controls.js";
import { h, refresh } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { t } from "../../lib/messages.js";
import { recall } from "../../lib/storage.js";
import { kinds, setupPath } from "../../shell/catalogue.js";
import { figure } from "../../shell/figure.js";
import { navigate } from "../../shell/router.js";
import { signInPath } from "../../shell/share.js";
import { followStars } from "../ladder/play.js";
import { ownSetup } from "../setup/memory.js";
import { playCard, tile } from "./start.js";
import { unfinished } from "./unfinished.js";

/** The kinds of code differ in their number of letters and digits. */
const LONGEST_ROOM_CODE = 6;
const CLUB_CARD_CODE = 11;
const OWN_CARD_CODE = 20;

/** @param {import("../../shell/router.js").Page} page */
export default async function home(page) {
  const cards = h("ul", { class: "play-cards" });
  followStars(() => refresh(cards, kinds.map(playCard)), page.signal);
  const [begun, lobby] = await Promise.all([
    unfinished(),
    host.online && import("../lobby/front.js").then(({ lobbyFront }) => lobbyFront(page.signal)),
  ]);
  const others = host.online ? together() : await (await import("../offline/home.js")).withoutServer();
  const tiles = [
    tile("book", t("start.learn"), "lessons"),
    tile("puzzle", t("nav.puzzles"), "puzzles"),
    host.online &&
      (recall("pupil", false)
        ? tile("pencil", t("club.tab-homework"), "clubs?mine")
        : tile("people", t("home.join"), () => others.querySelector("input")?.focus())),
  ];
  page.show(
    "",
    h(
      "div",
      { class: "sheet home" },
      h("div", { class: "hero" }, h("h1", {}, t("home.title"))),
      begun.urgent,
      lobby,
      cards,
      h("div", { class: "tiles" }, tiles),
      begun.rest,
      h("p", { class: "lead" }, t("home.lead")),
      kinds.map(shelf),
      h(
        "p",
        { class: "row" },
        button({ label: t("nav.library"), icon: "book", href: "library" }),
        button({ label: t("nav.drills"), icon: "hint", href: "drills" }),
      ),
      others,
    ),
  );
}

/** @param {import("../../host/types.js").Kind} kind */
function shelf({ name, about }) {
  const presets = about.presets.map((preset) =>
    card(setupPath(preset.game), figure(preset, { highlight: false }), t(preset.name), t(preset.note)),
  );
  const blank = h("div", { class: "frame blank" }, icon("pencil"));
  const custom = card(ownSetup(name), blank, t("home.custom"), t("home.custom-note"));
  return h(
    "section",
    { class: "shelf game-shelf" },
    h("h2", {}, t(about.title)),
    h("a", { href: `rules/${name}`, "aria-label": t("home.rules", { game: t(about.title) }) }, t("nav.rules")),
    h("p", {}, t(about.tagline)),
    h("ul", { class: "cards" }, presets, custom),
  );
}

/**
 * @param {string} href
 * @param {Element} frame
 * @param {string} name
 * @param {string} note
 */
function card(href, frame, name, note) {
  return h("li", {}, h("a", { class: "card", href }, frame, h("strong", {}, name), h("span", {}, note)));
}

function together() {
  const code = h("input", {
    type: "text",
    required: true,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });
  return h(
    "section",
    { class: "shelf" },
    h("h2", {}, t("home.together")),
    h(
      "div",
      { class: "pair" },
      form(
        "panel",
        () => navigate(pathOfCode(code.value)),
        h("h3", {}, t("home.join")),
        h("p", {}, t("home.join-note")),
        h("div", { class: "row link-row" }, field(t("home.code"), code), submitButton(t("home.go"))),
        h("p", {}, h("a", { href: "card" }, t("club.use-card"))),
      ),
      h(
        "div",
        { class: "panel" },
        h("h3", {}, t("home.room")),
        h("p", {}, t("home.room-note")),
        button({ label: t("room.open"), icon: "people", href: "new-room" }),
        h("p", {}, t("club.lead")),
        button({ label: t("club.clubs"), icon: "book", href: "clubs" }),
      ),
    ),
  );
}

/** @param {string} typed The code of a room, a game or a card, or a whole link. */
function pathOfCode(typed) {
  const linked = typed.trim().match(/\/([gr]\/[\w-]+(#key=[\w-]+)?)\/?$/);
  if (linked) return linked[1];
  const symbols = typed.replace(/[^\p{L}\p{N}]/gu, "");
  const code = encodeURIComponent(symbols);
  // A card's code is a secret, so it goes in the fragment.
  if (symbols.length === CLUB_CARD_CODE) return `card#${code}`;
  if (symbols.length === OWN_CARD_CODE) return signInPath(typed.trim());
  return symbols.length <= LONGEST_ROOM_CODE ? `r/${code.toUpperCase()}` : `g/${code.toLowerCase()}`;
}

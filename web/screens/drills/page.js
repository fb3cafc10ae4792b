/** A player's mistakes: the review of their games, what it has found, and the way to the drills. */
import { button, field, hero, select, toast } from "../../lib/controls.js";
import { h, refresh } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { hasUnsaved, recall, remember } from "../../lib/storage.js";
import { kinds } from "../../shell/catalogue.js";
import { navigate } from "../../shell/router.js";
import { caughtUp } from "../../shell/sync.js";
import { folded } from "../library/card.js";
import { players, whenLibraryChanges } from "../library/games.js";
import { addOwnGames } from "../library/own-games.js";
import { forgetPlayer, isFull, MOST_REVIEWS, reviewsOf, studiedPlayers } from "./facts.js";
import { holdUp } from "./reviewing.js";
import { DAYS } from "./schedule.js";
import { sidesOf } from "./sides.js";
import { summary } from "./summary.js";
import { wish, wishedPlayer } from "./wish.js";
import { pathWith, playerIn } from "./words.js";

/** The library's own page leads here from any other. */
const PLAYERS_LISTED = 200;
const REDRAW_MS = 200;
/** Whoever brings games from elsewhere has a name there, and should have to choose it only once. */
const LAST_CHOSEN = "reviewing/chosen";

/** @param {import("../../shell/router.js").Page} page */
export default async function drillsPage(page) {
  const player = playerIn(page.query) || recall(LAST_CHOSEN, "");
  remember(LAST_CHOSEN, player);
  await Promise.all([caughtUp(), player || addOwnGames().catch((error) => error.passing || console.error(error))]);
  let sides = await sidesOf(player);
  const names = await namesOnOffer(player);
  const whyNone = player ? "drills.no-games" : names.length > 1 ? "drills.choose-name" : "drills.play-first";
  const bar = h("progress", { "aria-label": t("review.working") });
  const [count, state] = [h("p"), h("p", { role: "status" })];
  const [actions, summaries, last] = [h("div", { class: "row" }), h("div", { class: "pair" }), h("p")];

  function draw() {
    const reviews = reviewsOf(player);
    const [done, total] = [sides.filter(({ id }) => reviews.has(id)).length, sides.length];
    const isWished = wishedPlayer() === player;
    const noRoom = done < total && !isWished && lackOfRoom();
    Object.assign(bar, { hidden: done === total, max: Math.max(1, total), value: done });
    refresh(count, total > 0 ? t("drills.progress", { done, total }) : t(whyNone));
    refresh(state, isWished ? holdUp() || t("drills.working") : noRoom);
    const control = isWished
      ? button({ label: t("analysis.stop"), icon: "close", run: () => wish(null) })
      : button({ label: t(done > 0 ? "drills.resume" : "drills.start"), primary: true, run: () => wish(player) });
    control.dataset.key = "control";
    const library = button({ label: t("drills.add-games"), icon: "book", href: "library" });
    refresh(actions, (isWished || (done < total && !noRoom)) && control, library);
    const ofKinds = kinds.map((kind) => {
      const own = [...reviews.values()].filter((review) => review.kind === kind.name);
      return own.length > 0 && summary(kind, player, own);
    });
    refresh(summaries, ofKinds);
    refresh(last, reviews.size > 0 && button({ label: t("drills.forget"), run: forget }));
  }

  function forget() {
    if (wishedPlayer() === player) wish(null);
    const bringBack = forgetPlayer(player);
    const undo = () => {
      bringBack();
      draw();
    };
    toast(t("common.deleted"), { undo });
    draw();
  }

  let timer = 0;
  const drawSoon = () => {
    if (timer) return;
    timer = setTimeout(() => {
      timer = 0;
      draw();
    }, REDRAW_MS);
  };
  for (const event of ["storage", "quadrille-reviewing"]) addEventListener(event, drawSoon, { signal: page.signal });
  whenLibraryChanges(async () => {
    sides = await sidesOf(player);
    drawSoon();
  }, page.signal);

  const choose = (/** @type {string} */ chosen) => {
    remember(LAST_CHOSEN, chosen);
    navigate(pathWith("drills", { player: chosen }), { replace: true });
  };
  const chooser = names.length > 1 && field(t("review.whose"), select(names, player, choose, { "data-key": "whose" }));
  const title = player ? t("drills.of", { name: new Map(names).get(player) ?? player }) : t("drills.title");
  const content = [
    hero(title, t("drills.lead")),
    h("section", { class: "panel fields" }, chooser, count, bar, state, actions),
    summaries,
    h("h2", {}, t("drills.how")),
    h("p", {}, t("drills.how-found")),
    h("p", {}, t("drills.how-repeated", { days: DAYS.slice(1).join(", ") })),
    last,
  ];
  draw();
  page.show(title, h("div", { class: "sheet drills" }, content));
}

/**
 * The person, those whom they have studied, and the library's busiest players.
 *
 * @param {string} chosen
 * @returns {Promise<[string, string][]>} Each as reviews are filed, and as it is written.
 */
async function namesOnOffer(chosen) {
  const written = new Map((await players()).map(({ name }) => [folded(name), name]));
  const filed = new Set(["", chosen, ...studiedPlayers(), ...[...written.keys()].slice(0, PLAYERS_LISTED)]);
  return [...filed].map((name) => [name, name ? (written.get(name) ?? name) : t("drills.mine")]);
}

function lackOfRoom() {
  return hasUnsaved() ? t("drills.no-room") : isFull() && t("drills.full", { most: MOST_REVIEWS });
}

/**
 * The lobby: one button for an opponent, the open challenges, and games to watch.
 *
 * @import { Challenge, NewChallenge } from "../../host/types.js"
 */
import * as lobby from "../../host/lobby.js";
import { button, toast } from "../../lib/controls.js";
import { fill, h, refresh } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { me, randomHex } from "../../shell/person.js";
import { offerPush } from "../../shell/push.js";
import { navigate } from "../../shell/router.js";
import { gameCard } from "../me/cards.js";
import { codeOf } from "../setup/clock.js";
import { isOverDays } from "../setup/time-control.js";
import { introduced, keepUp, look, persist, quietly } from "./calls.js";
import { computerOffer } from "./computer.js";
import { challengeForm } from "./form.js";
import { challengeRow, challengeSection } from "./list.js";
import { startWaiting } from "./waiting.js";

const LIST_MS = 2000;
const WATCH_MS = 6000;
const MOST_LISTED = 60;

/** @param {import("../../shell/router.js").Page} page */
export default async function lobbyPage({ query, signal, show }) {
  const [prominence, self] = await Promise.all([
    lobby.prominence(),
    look(async (token) => (token ? lobby.whoAmI(token) : null)),
  ]);
  const [to, listsOff, ratings] = [query.get("to"), prominence === "off", self?.ratings ?? {}];
  const [sent, asking, own, open, watch] = [h("div"), h("div"), h("div"), h("div"), h("div")];
  const lead = h("div", { class: "lobby-lead" });
  /** @type {ReturnType<typeof startWaiting> | null} */
  let waiting = null;
  /** @type {Challenge[]} */
  let known = [];
  const makeWay = async () => (await waiting?.stop()) ?? true;

  async function drawChallenges() {
    const { challenges } = await look((token) => lobby.challenges(token, { limit: `${MOST_LISTED}` }));
    const isOwn = (/** @type {Challenge} */ { by }) => by.id === me().id;
    const answered = known.filter((old) => isOwn(old) && !old.live && challenges.every(({ id }) => id !== old.id));
    known = inOldOrder(challenges, known);
    /** @param {Challenge[]} some */
    const rows = (some) =>
      some.map((it) => challengeRow(it, { changed: () => drawChallenges().catch(quietly), makeWay }));
    const [others, staying] = [known.filter((it) => !isOwn(it)), known.filter((it) => isOwn(it) && !it.live)];
    refresh(sent, challengeSection(t("lobby.sent-to-you"), rows(others.filter((it) => it.to))));
    const offer = !waiting && staying[0] && computerOffer(staying[0], ratings, (start) => start());
    refresh(own, challengeSection(t("lobby.your-challenges"), rows(staying)), offer);
    const toAll = others.filter((it) => !it.to);
    if (!listsOff) refresh(open, challengeSection(t("lobby.open"), rows(toAll), t("lobby.none-open")));
    drawLead(to ? 0 : toAll.length, challenges.length >= MOST_LISTED);
    await Promise.all(answered.map(tellOutcome));
  }

  /**
   * On a phone the list is out of sight below the form, so the top of the page tells of it.
   *
   * @param {number} count
   * @param {boolean} isCut
   */
  function drawLead(count, isCut) {
    const label = isCut ? t("lobby.open") : t("lobby.count", { count });
    const run = () => {
      open.scrollIntoView();
      open.querySelector("button")?.focus({ preventScroll: true });
    };
    const words = h("p", {}, t(to ? "lobby.lead-to" : "lobby.lead"));
    refresh(lead, count > 0 ? button({ label, icon: "people", run }) : words);
  }

  async function drawGames() {
    const { games } = await look(lobby.gamesToWatch);
    const cards = games.map((game) => h("li", {}, gameCard(/** @type {any} */ (game))));
    const content = games.length > 0 ? h("ul", { class: "resumes" }, cards) : h("p", {}, t("lobby.none-to-watch"));
    refresh(watch, h("section", { class: "shelf" }, h("h2", {}, t("lobby.watch")), content));
  }

  /** @param {NewChallenge} request */
  async function send(request) {
    const token = await introduced();
    if (request.clock && isOverDays(request.clock)) {
      const body = { ...request, id: randomHex(12) };
      const asked = essence({ ...request, by: me().id });
      const posted = known.find((it) => essence({ ...it, by: it.by.id, to: it.to?.id }) === asked);
      const { game_id: game } = posted ?? (await persist(() => lobby.post(token, body), signal));
      if (game) return navigate(`g/${game}`);
      toast(t("lobby.posted"));
      await drawChallenges();
      own.scrollIntoView({ block: "nearest" });
      return offerPush();
    }
    waiting = startWaiting(token, request, ratings, signal);
    fill(asking, waiting.element);
    waiting.element.focus();
    waiting.ended.then(() => {
      if (signal.aborted) return;
      waiting = null;
      fill(asking, form);
      form.querySelector("button")?.focus({ preventScroll: true });
    });
  }

  const sheltered = Boolean(self?.pupil && !self.listed);
  const [form] = await Promise.all([
    challengeForm({ game: query.get("game"), to, sheltered, listsOff, send }),
    drawChallenges(),
    listsOff || drawGames(),
  ]);
  fill(asking, listsOff && !to ? h("p", { class: "caution" }, t("error.list-off")) : form);
  const title = to ? t("lobby.to", { name: history.state?.name ?? t("lobby.somebody") }) : t("lobby.find");
  const links = h("p", {}, h("a", { href: "ratings" }, t("lobby.ratings")));
  const columns = h("div", { class: "meeting" }, h("div", {}, asking, own), open);
  const top = h("div", { class: "hero" }, h("h1", {}, title), lead);
  show(title, h("div", { class: "sheet" }, top, sent, columns, watch, !listsOff && links));
  keepUp(LIST_MS, drawChallenges, signal);
  if (!listsOff) keepUp(WATCH_MS, drawGames, signal);
}

/**
 * The same for two challenges of which one would do.
 *
 * @param {NewChallenge & { by?: string }} challenge
 */
function essence({ by, to, game, clock, rated }) {
  return [by, to, game, codeOf(clock), rated].join(" ");
}

/**
 * New ones go last, so that they push no row from under a finger.
 *
 * @param {Challenge[]} challenges
 * @param {Challenge[]} before
 */
function inOldOrder(challenges, before) {
  const place = (/** @type {Challenge} */ { id }) => before.findIndex((old) => old.id === id) + 1 || before.length + 1;
  return [...challenges].sort((one, other) => place(one) - place(other));
}

/** @param {Challenge} challenge One's own over days, which has just left the list. */
async function tellOutcome({ id }) {
  const ended = await look(async (token) => (token ? lobby.challenge(token, id) : null));
  if (ended?.state === "taken") toast(t("lobby.taken"));
  if (ended?.state === "declined") toast(t("lobby.declined"));
}

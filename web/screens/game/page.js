/**
 * The page on which a game is played, joined or watched.
 *
 * @typedef {object} Table
 * @property {Desk} desk
 * @property {Session} session
 * @property {Stage} stage
 * @property {Coach} coach
 * @property {boolean} shared
 * @property {OutcomeWatch} outcomes
 * @property {AbsenceWatch} absence
 * @property {Phrases} phrases
 * @property {ReturnType<typeof gameRatings>} ratings
 *
 * @import { Game } from "../../host/server.js"
 */

import { Desk } from "../../board/desk.js";
import { TurnList } from "../../board/turn-list.js";
import { guarded, toast } from "../../lib/controls.js";
import { h, refresh } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { chime } from "../../lib/sound.js";
import { variantName } from "../../shell/catalogue.js";
import { offerPush } from "../../shell/push.js";
import { rewritePath } from "../../shell/router.js";
import { playedPictures } from "../../shell/turns.js";
import { openGame } from "../../shell/who.js";
import { awardStar, rungPlayed, wasHelped } from "../ladder/progress.js";
import { star } from "../ladder/stars.js";
import { gameRatings } from "../ratings/game.js";
import { AbsenceWatch } from "./absence.js";
import { Coach } from "./coach.js";
import { OutcomeWatch } from "./count.js";
import { tickCountdowns } from "./countdown.js";
import { invite } from "./invite.js";
import { noteFor } from "./notes.js";
import { lightTakeback, offerToAnswer, refusal } from "./offers.js";
import { playerItem } from "./players.js";
import { Session } from "./session.js";
import { Stage } from "./stage.js";
import { Phrases } from "./talk.js";
import { toolsFor } from "./tools.js";
import { hasOthers, headline, isYou } from "./words.js";

/** @param {import("../../shell/router.js").Page} page */
export default async function gamePage(page) {
  const { signal } = page;
  const { found: opened, key, shared } = await openGame(page);
  if (signal.aborted) return;
  const desk = new Desk();
  const players = h("ul", { class: `players of-${opened.seats.length}`, "aria-label": t("game.players") });
  const turnList = new TurnList(browse, signal);
  const session = new Session(opened, key, signal, () => stage.update());
  const stage = new Stage(desk, session, draw);
  const coach = new Coach({ desk, session, stage }, signal);
  stage.tutor = coach;
  const redraw = () => stage.current && draw();
  const absence = new AbsenceWatch(session, signal, redraw);
  const phrases = new Phrases(signal, redraw);
  const ratings = gameRatings(signal);
  const table = { desk, session, stage, coach, shared, outcomes: new OutcomeWatch(), absence, phrases, ratings };
  const title = variantName(opened.game);
  /** @type {Game | undefined} */
  let drawn;

  const tick = () => {
    /** @param {number} seat */
    const item = (seat) => playerItem(session.game, seat, stage.status, session.elapsed, ratings.beside(seat));
    refresh(
      players,
      opened.seats.map((_, index) => item(index + 1)),
    );
    tickCountdowns(desk.element);
  };

  /** @param {number} plies */
  function browse(plies) {
    coach.letGo();
    stage.browse(plies);
  }

  function draw() {
    const { game } = session;
    if (signal.aborted) return;
    if (game.version !== drawn?.version) noticeChanges(game, drawn);
    drawn = game;
    if (stage.asking) table.outcomes.look(game, redraw);
    absence.look(game);
    tick();
    turnList.show(playedPictures(game), stage.browsing ?? game.turns.length, game.scene);
    desk.say(noteFor(table));
    desk.setTools(toolsFor(table));
    page.setTitle(`${isYou(game, game.status.to_move) && !session.unsent ? "● " : ""}${headline(game)} · ${title}`);
  }

  /**
   * @param {Game} game
   * @param {Game | undefined} before
   */
  function noticeChanges(game, before) {
    const { status, yours, scene, seats } = game;
    if (!game.hints && !status.over) stage.shade(false);
    awardStar(game);
    if (game.rated) ratings.update(game).then(redraw);
    phrases.look(game, before);
    if (game.offer?.version !== before?.offer?.version) lightTakeback(table);
    if (!before) return;
    const played = game.turns.length > before.turns.length && yours.includes(scene.last_seat ?? 0);
    if (played && game.clock && !game.live && !status.over && hasOthers(game)) offerPush();
    if (!before.status.over && status.winner && rungPlayed(game)?.seat === status.winner)
      celebrate(game, status.winner);
    const answered = game.turns.length > before.turns.length && !yours.includes(scene.last_seat ?? 0);
    if (answered && yours.includes(status.to_move ?? 0)) chime();
    const endedElsewhere = status.over && !before.status.over && (hasOthers(game) || status.reason === "time");
    // Undo stood for the ending, and now stands for a turn.
    const reopened = before.status.over && !status.over;
    if (endedElsewhere || reopened || offerToAnswer(game)?.version !== offerToAnswer(before)?.version) desk.holdTools();
    const refused = refusal(game);
    // The note has other things to say just then.
    if (refused && before.offer && (desk.drafting || stage.browsing !== null)) toast(refused);
    if (game.rematch && !before.rematch && yours.length > 0) toast(t("game.rematch-ready"), { signal });
    if (seats.every(({ kind }) => kind !== "open")) document.querySelector("dialog.until-full")?.remove();
  }

  /** @type {(game: Game, seat: number) => void} */
  function celebrate(game, seat) {
    const prize = h("div", { class: "prize", "aria-hidden": "true" }, star(wasHelped(game) ? "helped" : "clean", seat));
    prize.addEventListener("animationend", () => prize.remove());
    desk.board.element.append(prize);
  }

  const { games, number } = opened.series;
  const series = games ? t("series.game-of", { number, games }) : number > 1 && t("series.game", { number });
  desk.heading.append(h("h1", { class: "game-title" }, title, series && h("small", {}, ` ${series}`)), players);
  desk.extra.append(turnList.element);
  desk.board.flip(opened.seats.length === 2 && isYou(opened, 2));
  document.body.classList.add("titled");
  signal.addEventListener("abort", () => document.body.classList.remove("titled"));
  page.show(title, desk.element);
  await stage.update();

  const ticking = opened.clock || opened.live ? setInterval(tick, 250) : undefined;
  signal.addEventListener("abort", () => clearInterval(ticking));
  addEventListener("quadrille-waiting", redraw, { signal });
  if (opened.room) import("../room/call.js").then(({ followAsPlayer }) => followAsPlayer(opened.room ?? ""));
  if (page.query.has("invite")) {
    rewritePath(`g/${opened.id}`);
    guarded(() => invite(opened))();
  }
}

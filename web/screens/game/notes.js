/**
 * What the game page has to say, most urgent first.
 *
 * @import { Note } from "../../board/desk.js"
 * @import { Action } from "../../lib/controls.js"
 * @import { Table } from "./page.js"
 */
import { host } from "../../host/index.js";
import { explain, t } from "../../lib/messages.js";
import { nextWaiting } from "../../shell/waiting.js";
import { clockName } from "../setup/time-control.js";
import { countAction } from "./count.js";
import { withCountdown } from "./countdown.js";
import { joinGame } from "./invite.js";
import { callOffAction } from "./leaving.js";
import { offerNote, offerToAnswer, refusal } from "./offers.js";
import { ladderNews } from "./onward.js";
import { namesAction } from "./players.js";
import { talkAction } from "./talk.js";
import { ending, hasOthers, headline, linkIsDue, newColours } from "./words.js";

/**
 * @param {Table} table
 * @returns {Note}
 */
export function noteFor(table) {
  const { session, stage } = table;
  const { game, trouble, unsent } = session;
  if (session.deleted) return { title: t("game.deleted"), tone: "warning" };
  if (trouble) {
    const title = trouble.code === "offline" ? t("game.offline") : explain(trouble);
    const text = unsent ? t("game.will-send") : t("game.will-catch-up");
    return { title, text: trouble.passing ? text : "", tone: "warning" };
  }
  if (stage.browsing !== null && !offerToAnswer(game)) {
    const choices = [{ label: t("game.to-present"), primary: true, run: () => stage.browse(Infinity) }];
    return { title: t("game.browsing", { shown: stage.browsing, total: game.turns.length }), choices };
  }
  if (stage.imagined) return stage.imagined;
  if (game.status.over) return resultNote(table);
  if (unsent) return { title: t("game.sending"), tone: "passing" };
  if (game.yours.length === 0 && game.seats.some(({ kind }) => kind === "open")) {
    const choices = [{ label: t("invite.join"), primary: true, run: () => joinGame(game) }];
    const terms = [game.rated && t("terms.is-rated"), game.clock && `${t("setup.clock")}: ${clockName(game.clock)}.`];
    return { title: t("invite.invited"), text: terms.filter(Boolean).join(" ") || t("invite.or-watch"), choices };
  }
  const { note: absence } = table.absence;
  if (absence) return absence;
  if (game.offer) return offerNote(table, game.offer);
  if (game.stalled) {
    /** @type {Action} */
    const retry = { label: t("common.retry"), icon: "again", run: () => session.act("retry") };
    return { title: headline(game), tone: "warning", asides: session.key.token ? [retry] : [] };
  }
  const watching = game.yours.length === 0 ? t("game.watching") : undefined;
  const text = linkIsDue(game)
    ? t("link.due")
    : (table.phrases.text ?? refusal(game) ?? watching ?? firstTurn(session) ?? newColours(game));
  const mayLeave = !game.live && game.yours.length > 0 && !game.yours.includes(game.status.to_move ?? 0);
  const asides = [countAction(table), (mayLeave && nextWaiting()) || offered(table)].flatMap((action) => action || []);
  return { title: headline(game), text, asides };
}

/** @param {import("./session.js").Session} session */
function firstTurn({ game, elapsed }) {
  const left = game.clock?.first_turn_ms;
  return left === undefined ? undefined : withCountdown("clock.first-turn", left - elapsed);
}

/**
 * @param {Table} table
 * @returns {Note}
 */
function resultNote(table) {
  const { game } = table.session;
  const { winner } = game.status;
  const news = game.series.over ? "" : ladderNews(game);
  const aside = (game.yours.length > 0 && nextWaiting()) || (game.paired && talkAction(table));
  const text = [`${ending(game)} ${news}`.trim(), ...table.ratings.atEnd()];
  return { title: headline(game), text, tone: "result", seat: winner, asides: aside ? [aside] : [] };
}

/**
 * What is quietly on offer beside the note.
 *
 * @param {Table} table
 * @returns {Action | false}
 */
function offered(table) {
  const { session } = table;
  const { game } = session;
  if (mayRedo(game)) {
    return { label: t("game.redo"), icon: "redo", run: () => session.act("redo", { version: session.game.version }) };
  }
  if (hasOthers(game)) return callOffAction(table);
  const unnamed = game.yours.some((seat) => !game.seats[seat - 1].name);
  return game.yours.length > 1 && unnamed && newColours(game) !== undefined && namesAction(table);
}

/** @param {import("../../host/server.js").Game} game */
function mayRedo({ undone, seats, yours }) {
  // A friend's turn is theirs to play again. By link, only one's own can have been taken back.
  const hasFriend = seats.some(({ kind }, index) => kind === "human" && !yours.includes(index + 1));
  return undone && yours.length > 0 && !(hasFriend && host.online);
}

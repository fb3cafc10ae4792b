/**
 * The game page's buttons and its menu.
 *
 * @import { Action } from "../../lib/controls.js"
 * @import { Table } from "./page.js"
 */
import { describeStep } from "../../board/describe.js";
import { gesturesOf } from "../../board/walk.js";
import { host } from "../../host/index.js";
import { menu, toast } from "../../lib/controls.js";
import { download } from "../../lib/download.js";
import { t } from "../../lib/messages.js";
import { kindOf, setupPath } from "../../shell/catalogue.js";
import { navigate } from "../../shell/router.js";
import { anotherDevice } from "../../shell/share.js";
import { switchPlayer } from "../../shell/who.js";
import { markHelped } from "../ladder/progress.js";
import { countAction, showCount } from "./count.js";
import { invite } from "./invite.js";
import { callOffAction, resignAction } from "./leaving.js";
import { drawAction } from "./offers.js";
import { onward } from "./onward.js";
import { namesAction } from "./players.js";
import { talkAction } from "./talk.js";
import { hasOthers, linkIsDue } from "./words.js";

/**
 * @param {Table} table
 * @returns {Action[]}
 */
export function toolsFor(table) {
  const { session, stage } = table;
  const { game } = session;
  if (session.deleted) return [newGame(game)];
  const playing = game.yours.length > 0;
  /** @satisfies {Record<string, Action>} */
  const tools = {
    flip: flipAction(table),
    more: { label: t("game.more"), icon: "more", run: () => openMenu(table) },
    share: { label: t("game.invite"), icon: "link", run: () => invite(game) },
    undo: { label: t("game.undo"), icon: "undo", disabled: !canUndo(game), run: () => takeBack(table) },
    hint: { label: t("game.hint"), icon: "hint", disabled: !game.hints || !stage.asking, run: () => showHint(table) },
    review: { label: t("game.review"), icon: "search", href: `review/${game.id}` },
    moment: { label: t("moment.tool"), icon: "hint", href: `moment/${game.id}` },
  };
  const { flip, more, share, undo, hint, review, moment } = tools;
  const sendLink = async () => (await import("../offline/send.js")).sendLink(game);
  /** @type {Action | false} */
  const send = linkIsDue(game) && { label: t("link.send"), icon: "link", primary: true, run: sendLink };

  // A player has the same five places from the first turn to the rematch.
  if (game.status.over) {
    /** @type {(link: Action, open: boolean) => Action} */
    const only = (link, open) => (open ? link : { ...link, href: undefined, disabled: true });
    const look = only(review, game.turns.length > 0);
    if (!playing) return [look, flip, onward(session), more];
    const retry = only(moment, hasPlayed(game));
    if (game.paired) {
      // Nobody can undo such a game, and whoever left it will hardly come to a rematch.
      const isAlone = game.status.reason === "abandoned" && !game.rematch;
      return [{ ...newGame(game), primary: isAlone }, look, retry, { ...onward(session), primary: !isAlone }, more];
    }
    // A game by link cannot be reopened.
    return send ? [retry, look, send, onward(session), more] : [undo, look, retry, onward(session), more];
  }
  if (!playing) return [flip, game.room ? onward(session) : { ...share, label: t("game.share") }, more];
  const second = send || (game.rated && talkAction(table)) || hint;
  return [undo, second, flip, game.seats.some(({ kind }) => kind === "open") ? share : resignAction(table), more];
}

/**
 * @param {import("../../host/server.js").Game} game
 * @returns {Action}
 */
function newGame({ game, paired }) {
  return { label: t("game.new"), icon: "plus", href: paired ? "lobby" : setupPath(game) };
}

/**
 * @param {Table} table
 * @returns {Action}
 */
function flipAction({ desk: { board } }) {
  return { label: t("game.flip"), icon: "flip", run: () => board.flip(!board.flipped) };
}

/** @param {import("../../host/server.js").Game} game */
function hasPlayed({ turns, seats, yours, scene }) {
  const played = turns.length >= seats.length || yours.some((seat) => seat === scene.last_seat || seat <= turns.length);
  return turns.length > 0 && played;
}

/** @param {import("../../host/server.js").Game} game */
function canUndo(game) {
  const { status, yours, scene, rematch, offer } = game;
  if (yours.length === 0 || offer || game.rated) return false;
  if (status.over) return !hasOthers(game) && !rematch && game.position_version > 1;
  // By link, nobody can be asked to give a turn back.
  if (!host.online && hasOthers(game) && !yours.includes(scene.last_seat ?? 0)) return false;
  return hasPlayed(game);
}

/** @param {Table} table */
async function takeBack({ session }) {
  const { version, status, seats } = session.game;
  // Computers move on meanwhile, which does not change what is to be taken back.
  const computing = status.to_move !== null && seats[status.to_move - 1].kind === "engine";
  const alone = !hasOthers(session.game);
  await session.act("takeback", computing && alone ? {} : { version });
  if (alone) markHelped(session.game);
}

/** @param {Table} table */
async function showHint({ desk, session, stage }) {
  const { turns, steps } = session.game;
  const { turn } = await host.hint(session.key);
  if (!stage.asking || session.game.turns.join() !== turns.join()) return;
  const gestures = gesturesOf(steps, turn);
  markHelped(session.game);
  desk.clearDraft();
  desk.board.sketch([{ gestures, look: "hint" }]);
  desk.board.reveal(gestures[0]?.at);
  const words = gestures.map((gesture, index) => describeStep(gesture, gestures[index - 1]?.at, desk.board.flipped));
  desk.board.speak(`${t("game.hint")}: ${words.join("; ")}`);
}

/** @param {Table} table */
async function openMenu(table) {
  const { session, stage, coach } = table;
  const { game } = session;
  const { id, status, turns } = game;
  const { name, about } = kindOf(game.game);
  const helped = game.hints || status.over;
  const query = new URLSearchParams({ game: game.game, after: turns.join(" ") });
  const recount = async () => showCount(game, await host.outcome(game.game, turns), []);
  const save = async () => download(await host.gameRecord(id), `${name}-${id}.pgn`);
  const analyse = () => {
    if (!status.over) markHelped(game);
    navigate(`analysis?${query}`);
  };
  const hide = () => session.act("hide").then(() => toast(t("terms.hidden")));
  const switchCoach = () => {
    coach.toggle();
    stage.update();
  };
  const slip = menu(t("game.more"), [
    countAction(table),
    drawAction(table),
    talkAction(table),
    coach.allowed && { label: t(coach.on ? "coach.switch-off" : "coach.switch-on"), icon: "hint", run: switchCoach },
    status.over && game.yours.length > 0 && flipAction(table),
    status.reason === "count" && { label: t("count.show"), icon: "count", run: recount },
    helped && { label: t(about.overlay), icon: "shade", pressed: stage.shaded, run: () => stage.shade(!stage.shaded) },
    host.online && { label: t("game.share"), icon: "link", run: () => invite(game) },
    game.shown && game.yours.length > 0 && { label: t("terms.hide"), icon: "close", run: hide },
    namesAction(table),
    table.shared && switchPlayer(),
    host.online && game.yours.length > 0 && anotherDevice(`g/${id}`),
    helped && { label: t("nav.analysis"), icon: "search", run: analyse },
    { label: t("nav.print"), icon: "print", href: `print?${query}&id=${id}` },
    { label: t("game.download"), icon: "download", run: save },
    { label: t("nav.rules"), icon: "book", href: `rules/${name}` },
    game.room ? { label: t("game.to-room"), icon: "people", href: `r/${game.room}` } : null,
    callOffAction(table),
    newGame(game),
  ]);
  if (host.online && game.yours.length > 0 && hasOthers(game)) {
    const { opponentActions } = await import("../lobby/person-actions.js");
    slip.querySelector(".menu")?.after(opponentActions(game));
  }
}

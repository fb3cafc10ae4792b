/**
 * The game page's buttons and its menu.
 *
 * @import { Action } from "../../lib/controls.js"
 * @import { Table } from "./page.js"
 */
import { describeStep } from "../../board/describe.js";
import { gesturesOf } from "../../board/walk.js";
import { host } from "../../host/index.js";
import { menu } from "../../lib/controls.js";
import { download } from "../../lib/download.js";
import { t } from "../../lib/messages.js";
import { kindOf, setupPath } from "../../shell/catalogue.js";
import { keepKey } from "../../shell/keyring.js";
import { navigate } from "../../shell/router.js";
import { showPrivateLink } from "../../shell/share.js";
import { switchPlayer } from "../../shell/who.js";
import { countAction, showCount } from "./count.js";
import { invite } from "./invite.js";
import { callOffAction, resignAction } from "./leaving.js";
import { namesAction } from "./players.js";
import { hasOthers, linkIsDue } from "./words.js";

/**
 * @param {Table} table
 * @returns {Action[]}
 */
export function toolsFor(table) {
  const { desk, session, stage } = table;
  const { game } = session;
  if (session.deleted) return [{ label: t("game.new"), icon: "plus", href: setupPath(game.game) }];
  const playing = game.yours.length > 0;
  /** @satisfies {Record<string, Action>} */
  const tools = {
    flip: { label: t("game.flip"), icon: "flip", run: () => desk.board.flip(!desk.board.flipped) },
    more: { label: t("game.more"), icon: "more", run: () => openMenu(table) },
    share: { label: t("game.invite"), icon: "link", run: () => invite(game) },
    undo: { label: t("game.undo"), icon: "undo", disabled: !canUndo(game), run: () => takeBack(table) },
    hint: { label: t("game.hint"), icon: "hint", disabled: !game.hints || !stage.asking, run: () => showHint(table) },
    review: { label: t("game.review"), icon: "search", href: `review/${game.id}` },
  };
  const { flip, more, share, undo, hint, review } = tools;
  const sendLink = async () => (await import("../offline/send.js")).sendLink(game);
  /** @type {Action | false} */
  const send = linkIsDue(game) && { label: t("link.send"), icon: "link", primary: true, run: sendLink };

  // A player has the same five places from the first turn to the rematch.
  if (game.status.over) {
    const look = game.turns.length > 0 ? review : { ...review, href: undefined, disabled: true };
    return playing ? [undo, look, send || flip, onward(table), more] : [look, flip, onward(table), more];
  }
  if (!playing) return [flip, game.room ? onward(table) : { ...share, label: t("game.share") }, more];
  return [undo, send || hint, flip, game.seats.some(({ kind }) => kind === "open") ? share : resignAction(table), more];
}

/** @param {import("../../host/server.js").Game} game */
function canUndo(game) {
  const { turns, status, yours, scene, rematch, offer } = game;
  if (yours.length === 0 || offer) return false;
  if (status.over) return !hasOthers(game) && !rematch && game.position_version > 1;
  // By link, nobody can be asked to give a turn back.
  if (!host.online && hasOthers(game) && !yours.includes(scene.last_seat ?? 0)) return false;
  const played =
    turns.length >= game.seats.length || yours.some((seat) => seat === scene.last_seat || seat <= turns.length);
  return turns.length > 0 && played;
}

/** @param {Table} table */
function takeBack({ session }) {
  const { version, status, seats } = session.game;
  // Computers move on meanwhile, which does not change what is to be taken back.
  const computing = status.to_move !== null && seats[status.to_move - 1].kind === "engine";
  return session.act("takeback", computing && !hasOthers(session.game) ? {} : { version });
}

/**
 * Where to go from a finished game.
 *
 * @param {Table} table
 * @returns {Action}
 */
function onward({ session }) {
  const { id, game, yours, rematch, room, series } = session.game;
  if (room) return { label: t("game.to-room"), icon: "people", primary: true, href: `r/${room}` };
  if (yours.length === 0 && !rematch) return { label: t("game.new"), icon: "plus", href: setupPath(game) };
  const run = async () => {
    const { token } = session.key;
    const next = rematch ?? (await host.rematch({ id, token })).id;
    if (token) keepKey("games", { id: next, token });
    navigate(`g/${next}`);
  };
  const goesOn = rematch || (series.games !== null && !series.over);
  return { label: goesOn ? t("game.next") : t("game.rematch"), icon: "again", primary: true, run };
}

/** @param {Table} table */
async function showHint({ desk, session, stage }) {
  const { turns, steps } = session.game;
  const { turn } = await host.hint(session.key);
  if (!stage.asking || session.game.turns.join() !== turns.join()) return;
  const gestures = gesturesOf(steps, turn);
  desk.clearDraft();
  desk.board.sketch([{ gestures, look: "hint" }]);
  desk.board.reveal(gestures[0]?.at);
  const words = gestures.map((gesture, index) => describeStep(gesture, gestures[index - 1]?.at, desk.board.flipped));
  desk.board.speak(`${t("game.hint")}: ${words.join("; ")}`);
}

/** @param {Table} table */
function openMenu(table) {
  const { session, stage } = table;
  const { game, key } = session;
  const { id, status, turns } = game;
  const { name, about } = kindOf(game.game);
  const { token } = key;
  const helped = game.hints || status.over;
  const query = new URLSearchParams({ game: game.game, after: turns.join(" ") });
  const recount = async () => showCount(game, await host.outcome(game.game, turns), []);
  const save = async () => download(await host.gameRecord(id), `${name}-${id}.pgn`);
  menu(t("game.more"), [
    countAction(table),
    status.reason === "count" && { label: t("count.show"), icon: "count", run: recount },
    helped && { label: t(about.overlay), icon: "shade", pressed: stage.shaded, run: () => stage.shade(!stage.shaded) },
    host.online && { label: t("game.share"), icon: "link", run: () => invite(game) },
    namesAction(table),
    table.shared && switchPlayer(),
    host.online &&
      game.yours.length > 0 &&
      token !== undefined && { label: t("share.private"), icon: "key", run: () => showPrivateLink(`g/${id}`, token) },
    helped && { label: t("nav.analysis"), icon: "search", href: `analysis?${query}` },
    { label: t("nav.print"), icon: "print", href: `print?${query}&id=${id}` },
    { label: t("game.download"), icon: "download", run: save },
    { label: t("nav.rules"), icon: "book", href: `rules/${name}` },
    game.room ? { label: t("game.to-room"), icon: "people", href: `r/${game.room}` } : null,
    callOffAction(table),
    { label: t("game.new"), icon: "plus", href: setupPath(game.game) },
  ]);
}

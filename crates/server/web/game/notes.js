/**
 * What the game page has to say, most urgent first.
 *
 * @typedef {import("./page.js").Table} Table
 * @typedef {import("../board/desk.js").Note} Note
 */
import { explain } from "../lib/controls.js";
import { t } from "../lib/messages.js";
import { showCount } from "./count.js";
import { joinGame } from "./invite.js";
import { ending, headline, linkIsDue, spokenName } from "./words.js";

/**
 * @param {Table} table
 * @returns {Note}
 */
export function noteFor(table) {
  const { session, stage, outcomes } = table;
  const { game, trouble, unsent } = session;
  if (trouble) {
    const title = trouble.code === "offline" ? t("game.offline") : explain(trouble);
    return { title, text: unsent ? t("game.will-send") : t("game.will-catch-up"), tone: "warning" };
  }
  if (stage.browsing !== null) {
    const choices = [{ label: t("game.to-present"), primary: true, run: () => stage.browse(Infinity) }];
    return { title: t("game.browsing", { shown: stage.browsing, total: game.turns.length }), choices };
  }
  if (game.status.over) return { title: headline(game), text: ending(game), tone: "result", seat: game.status.winner };
  if (unsent) return { title: t("game.sending"), tone: "passing" };
  if (linkIsDue(game)) return { title: headline(game), text: t("link.due") };
  if (game.yours.length === 0 && game.seats.some(({ kind }) => kind === "open")) {
    const choices = [{ label: t("invite.join"), primary: true, run: () => joinGame(game) }];
    return { title: t("invite.invited"), text: t("invite.or-watch"), choices };
  }
  if (game.offer) return offerNote(table, game.offer);
  const outcome = outcomes.decided(game);
  if (outcome && !outcomes.isDeclined(outcome)) {
    const choices = [
      { label: t("count.play-on"), run: () => outcomes.decline(outcome) },
      { label: t("count.finish"), primary: true, run: () => proposeCount(table, outcome) },
    ];
    return { title: headline(game), text: outcome.count ? "" : t("count.proved"), choices };
  }
  return { title: headline(game), text: game.yours.length === 0 ? t("game.watching") : undefined };
}

/**
 * @param {Table} table
 * @param {import("../host/types.js").Outcome} outcome
 */
export function proposeCount({ session, outcomes }, outcome) {
  const { version } = session.game;
  const finish = async () => {
    await session.act("count", { version });
    outcomes.decline(outcome);
  };
  showCount(session.game, outcome, [
    { label: t("count.play-on"), run: () => outcomes.decline(outcome) },
    { label: t("count.end"), primary: true, run: finish },
  ]);
}

/**
 * @param {Table} table
 * @param {import("../host/types.js").Offer} offer
 * @returns {Note}
 */
function offerNote({ session }, { version, kind, by, ply, outcome, waiting }) {
  const { game } = session;
  const mine = game.yours.includes(by);
  const values = { name: spokenName(game, by), number: (ply ?? 0) + 1, turn: game.turns[ply ?? 0] ?? "" };
  const text = t(mine ? `offer.your-${kind}` : `offer.${kind}`, values);
  const answer = (/** @type {boolean} */ accept) => () => session.act("answer", { offer: version, accept });
  if (mine) return { text, choices: [{ label: t("offer.withdraw"), run: answer(false) }] };
  if (!waiting.some((seat) => game.yours.includes(seat))) return { text };
  const decline = { label: t("offer.decline"), run: answer(false) };
  const agree = { label: t("offer.agree"), primary: true, run: answer(true) };
  if (!outcome) return { text, tone: "warning", choices: [decline, agree] };
  const look = { label: t("count.show"), primary: true, run: () => showCount(game, outcome, [decline, agree]) };
  return { text, tone: "warning", choices: [decline, look] };
}

/**
 * Takebacks and counts that wait for consent, and those that did not get it.
 *
 * @import { Note } from "../../board/desk.js"
 * @import { Game } from "../../host/server.js"
 * @import { Table } from "./page.js"
 */
import { t } from "../../lib/messages.js";
import { showCount } from "./count.js";
import { spokenName } from "./words.js";

/**
 * The offer that this device is asked to answer, if any.
 *
 * @param {Game} game
 */
export function offerToAnswer({ offer, yours }) {
  return offer?.waiting.some((seat) => yours.includes(seat)) ? offer : null;
}

/**
 * @param {Table} table
 * @param {import("../../host/types.js").Offer} offer
 * @returns {Note}
 */
export function offerNote({ session }, { version, kind, by, ply, outcome }) {
  const { game } = session;
  const mine = game.yours.includes(by);
  const values = { name: spokenName(game, by), number: (ply ?? 0) + 1, turn: game.turns[ply ?? 0] ?? "" };
  const text = t(mine ? `offer.your-${kind}` : `offer.${kind}`, values);
  const answer = (/** @type {boolean} */ accept) => () => session.act("answer", { offer: version, accept });
  if (mine) return { text, asides: [{ label: t("offer.withdraw"), icon: "close", run: answer(false) }] };
  if (!offerToAnswer(game)) return { text };
  const decline = { label: t("offer.decline"), run: answer(false) };
  const agree = { label: t("offer.agree"), primary: true, run: answer(true) };
  const look = outcome && {
    label: t("count.show"),
    primary: true,
    run: () => showCount(game, outcome, [decline, agree]),
  };
  return { text, tone: "warning", urgent: true, choices: [decline, look ?? agree] };
}

/**
 * What became of this device's offer, if it came to nothing.
 *
 * @param {Game} game
 */
export function refusal(game) {
  const { declined, yours } = game;
  if (!declined || !yours.includes(declined.by)) return undefined;
  return declined.seat
    ? t(`offer.declined-${declined.kind}`, { name: spokenName(game, declined.seat) })
    : t("offer.lapsed");
}

/**
 * Takebacks, counts and draws that wait for consent, and those that did not get it.
 *
 * @import { Note } from "../../board/desk.js"
 * @import { Game } from "../../host/server.js"
 * @import { Table } from "./page.js"
 */
import { t } from "../../lib/messages.js";
import { drawnTurn, withTurn } from "../../shell/turns.js";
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
  const args = { name: spokenName(game, by), number: ply + 1, turn: kind === "takeback" ? game.turns[ply] : "" };
  const text = withTurn(
    { key: mine ? `offer.your-${kind}` : `offer.${kind}`, args },
    game.game,
    game.turns.slice(0, ply),
  );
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
 * While a takeback waits for an answer, the first turn that it would remove is lit on the board.
 *
 * @param {Table} table
 */
export async function lightTakeback({ desk, session }) {
  const { game, turns, offer } = session.game;
  const turn = offer?.kind === "takeback" ? await drawnTurn(game, turns.slice(0, offer.ply + 1)) : null;
  if (session.game.offer?.version === offer?.version) desk.board.light(turn?.gestures ?? []);
}

/**
 * @param {Table} table
 * @returns {import("../../lib/controls.js").Action | false}
 */
export function drawAction({ session }) {
  return session.game.may_offer_draw && { label: t("offer.make-draw"), icon: "people", run: () => session.act("draw") };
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

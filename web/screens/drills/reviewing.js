/**
 * Reviews the wished player's games, a part of one at a time, in one tab. Each part is stored as it comes.
 *
 * @import { ReviewedTurn } from "../../host/types.js"
 * @import { Side } from "./facts.js"
 * @typedef {{ id: string, next: number, found: ReviewedTurn[] }} Bookmark How far the game in hand has come.
 */
import { HostError } from "../../host/error.js";
import { Thinker } from "../../host/thinker.js";
import { pause } from "../../lib/dom.js";
import { explain, t } from "../../lib/messages.js";
import { hasUnsaved, profile, recall, remember } from "../../lib/storage.js";
import { loadCatalogue } from "../../shell/catalogue.js";
import { currentPath } from "../../shell/router.js";
import { punishment } from "../study/fault.js";
import { isFull, keepReview, reuseReview } from "./facts.js";
import { Lease, RENEW_MS } from "./lease.js";
import { sidesOf } from "./sides.js";
import { wish, wishedPlayer } from "./wish.js";

const BOOKMARK = "reviewing/bookmark";
const HOLD_UP = "reviewing/hold-up";
const WAIT_MS = 1000;
const REST_MS = 5000;

const [lease, thinker] = [new Lease("reviewing/lease"), new Thinker()];
let isRunning = false;

/** Why the work stands still, if it does. */
export const holdUp = () => recall(HOLD_UP, "");

/** @param {string} reason */
function setHoldUp(reason) {
  if (reason === holdUp()) return;
  remember(HOLD_UP, reason || null);
  dispatchEvent(new Event("quadrille-reviewing"));
}

/** The pages of a game and of a room. */
const isPlaying = () => !document.hidden && /^[gr]\//.test(currentPath());

addEventListener("quadrille-page", () => isPlaying() && thinker.stop());
addEventListener("pagehide", () => lease.release());

/** Goes on for as long as there is a wish. */
export async function keepReviewing() {
  if (isRunning) return;
  isRunning = true;
  const renewal = setInterval(() => lease.renew(), RENEW_MS);
  for (let player = wishedPlayer(); player !== null; player = wishedPlayer()) {
    try {
      if (isPlaying()) {
        // Holding the lease keeps the other tabs quiet too.
        lease.seize();
        setHoldUp(t("drills.paused"));
      } else if (await lease.take()) await reviewAll(player);
    } catch (error) {
      setHoldUp(`${explain(error)} ${t("ponder.waiting")}`);
      await pause(REST_MS);
    }
    thinker.stop();
    if (wishedPlayer() === player) await pause(WAIT_MS);
  }
  clearInterval(renewal);
  setHoldUp("");
  lease.release();
  isRunning = false;
}

/** @param {string} player */
async function reviewAll(player) {
  const whose = profile;
  const mayGoOn = () => profile === whose && lease.isHeld && wishedPlayer() === player && !isPlaying();
  await loadCatalogue();
  for (const side of await sidesOf(player)) {
    if (!mayGoOn()) return;
    if (reuseReview(side.id, player)) continue;
    if (isFull() || hasUnsaved()) break;
    await review(side, player, mayGoOn).catch((error) => {
      // A game that is refused holds up no other.
      if (!(error instanceof HostError) || error.passing) throw error;
    });
  }
  if (mayGoOn()) wish(null);
}

/**
 * @param {Side} side
 * @param {string} player
 * @param {() => boolean} mayGoOn
 */
async function review(side, player, mayGoOn) {
  const { id, game, turns, seat, from } = side;
  /** @type {Bookmark} */
  const start = { id, next: from, found: [] };
  let { next, found } = [recall(BOOKMARK, start)].find((bookmark) => bookmark.id === id) ?? start;
  for (;;) {
    const part = await thinker.mistakes({ game, turns, seat, from: next });
    if (!mayGoOn()) return;
    if (!part) continue;
    lease.renew();
    setHoldUp("");
    found = [...found, ...(part.mistake ? [toKeep(part.mistake)] : [])];
    if (part.next === null) break;
    next = part.next;
    remember(BOOKMARK, { id, next, found });
  }
  if (!reuseReview(id, player)) keepReview(side, player, found);
  remember(BOOKMARK, null);
  dispatchEvent(new Event("quadrille-reviewing"));
}

/**
 * Without the words and the turns that no drill shows.
 *
 * @param {ReviewedTurn} mistake
 * @returns {ReviewedTurn}
 */
function toKeep(mistake) {
  const { key, args } = mistake.reason;
  return { ...mistake, why: "", reason: { key, args }, refutation: punishment(mistake) };
}

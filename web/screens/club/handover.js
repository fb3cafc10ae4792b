/**
 * What a card's sign-in does about the other people on the device, any of whom its pupil could switch to.
 *
 * @import { Person } from "../../shell/person.js"
 */
import { myClubs } from "../../host/clubs.js";
import { host } from "../../host/index.js";
import { button, hero } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { inProfile, profile, recall, remembered } from "../../lib/storage.js";
import { forget, hasWayBack, me, people, signOut } from "../../shell/person.js";
import { syncNow } from "../../shell/sync.js";
import { gameUnderWay } from "../room/follow.js";

/**
 * Takes earlier pupils off the device, and asks about a teacher. Whoever cannot be taken off safely stays until the
 * next card.
 *
 * @param {import("../../shell/router.js").Page} page
 */
export async function handOverDevice(page) {
  for (const other of people().filter((person) => person.profile !== profile)) {
    await seeOff(other, page).catch(() => {});
  }
}

/**
 * @param {Person} other
 * @param {import("../../shell/router.js").Page} page
 */
async function seeOff(other, page) {
  const { token } = other;
  // No server has these, so they are never deleted unasked.
  const imported = inProfile(other.profile, () => recall("library/games", 0));
  // Their card was replaced, or they were deleted.
  if (!token) return inProfile(other.profile, () => recall("pupil", false)) && imported === 0 && takeOff(other);
  const { clubs } = await myClubs(token);
  if (clubs.some(({ pupil }) => pupil)) {
    const opposed = await Promise.all(clubs.map(({ room }) => room && isOpponent(room, token)));
    if (!opposed.includes(true) && imported === 0) await takeOff(other);
  } else if (clubs.length > 0 && (await askAboutTeacher(page, await hasWayBack(token), imported))) await takeOff(other);
}

/**
 * Pupils at one board may share one device.
 *
 * @param {string} id The room's.
 * @param {string} token The other pupil's.
 */
async function isOpponent(id, token) {
  const [theirs, own] = await Promise.all([host.room({ id, token }), host.room({ id, token: me().token })]);
  const game = gameUnderWay(theirs, theirs.you);
  return game?.paper === false && game.players.includes(own.you ?? 0);
}

/** @param {Person} person */
async function takeOff({ profile: whose, token }) {
  if (token) await syncNow(whose);
  if (inProfile(whose, remembered).some((name) => name.startsWith("sync/due/"))) return;
  if (token) await signOut(token);
  forget(whose);
}

/**
 * @param {import("../../shell/router.js").Page} page
 * @param {boolean} canReturn Without one, signing out would lose the club.
 * @param {number} imported How many games only their library has.
 * @returns {Promise<boolean>} Whether to sign them out.
 */
function askAboutTeacher(page, canReturn, imported) {
  return new Promise((answer) => {
    const choices = [
      canReturn && button({ label: t("club.teacher-out"), primary: true, run: () => answer(true) }),
      button({ label: t("club.teacher-stays"), run: () => answer(false) }),
    ];
    const words = [
      hero(t("club.teacher-here"), t("club.teacher-here-help")),
      !canReturn && h("p", { class: "caution" }, t("club.teacher-only-key")),
      canReturn && imported > 0 && h("p", { class: "caution" }, t("library.left-behind", { count: imported })),
    ];
    page.show(t("club.teacher-here"), h("div", { class: "sheet club" }, words, h("p", { class: "row" }, choices)));
  });
}

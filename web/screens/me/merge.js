/**
 * Somebody who has played on a device before linking it is two people there. This offers to make them one.
 *
 * @import { Person } from "../../shell/person.js"
 */
import { myClubs } from "../../host/clubs.js";
import { host } from "../../host/index.js";
import { button, hero } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { absorb, inProfile, profile, recall, remembered } from "../../lib/storage.js";
import { adoptKeys } from "../../shell/adoption.js";
import { forget, hasWayBack, hasWork, me, sameName } from "../../shell/person.js";
import { syncNow } from "../../shell/sync.js";

/**
 * Settles once the question is answered, or at once if there is none to ask.
 *
 * @param {import("../../shell/router.js").Page} page
 * @param {Person} earlier Who had this tab before the sign-in.
 */
export async function offerMerge(page, earlier) {
  if (!(await mayBeMe(earlier).catch(() => false))) return;
  await new Promise((answered) => {
    const choices = [
      button({ label: t("me.merge-yes"), primary: true, run: () => takeOver(earlier).then(answered) }),
      button({ label: t("me.merge-no"), run: () => answered(undefined) }),
    ];
    const words = hero(t("me.merge"), t("me.merge-help"));
    page.show(t("me.merge"), h("div", { class: "sheet me" }, words, h("p", { class: "row" }, choices)));
  });
}

/**
 * One with another name, device, card or a club is a person of their own.
 *
 * @param {Person} earlier
 */
async function mayBeMe({ profile: whose, name, token }) {
  const isNamedApart = name && me().name && !sameName(name, me().name);
  if (whose === profile || isNamedApart) return false;
  if (!token) return inProfile(whose, hasWork);
  const [{ clubs }, { games }] = await Promise.all([myClubs(token), host.myGames(token, { limit: 1 })]);
  return (games.length > 0 || inProfile(whose, hasWork)) && clubs.length === 0 && !(await hasWayBack(token));
}

/**
 * Nothing is deleted before it is copied, and every step can be repeated.
 *
 * @param {Person} earlier
 */
async function takeOver({ profile: whose, token: other }) {
  const items = inProfile(whose, () => remembered().map((name) => ({ name, value: recall(name, null) })));
  for (const { name, value } of items) if (!name.startsWith("sync/")) absorb(name, value);
  await syncNow();
  const { token } = me();
  const isDone = (/** @type {any} */ error) => error.code === "bad-token" || Promise.reject(error);
  if (token && other) await host.merge(token, { token: other }).catch(isDone);
  await (await import("../library/merge-people.js")).takeLibraryOf(whose);
  forget(whose);
  await adoptKeys();
}

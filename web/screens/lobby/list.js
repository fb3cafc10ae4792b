/**
 * Challenges as the rows of a list.
 *
 * @import { Challenge } from "../../host/types.js"
 * @import { Action } from "../../lib/controls.js"
 */
import { HostError } from "../../host/error.js";
import * as lobby from "../../host/lobby.js";
import { button, menu, toast } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { figure } from "../../shell/figure.js";
import { ensurePerson, me } from "../../shell/person.js";
import { navigate, pageSignal } from "../../shell/router.js";
import { ratingText } from "../ratings/boards.js";
import { introduced, persist } from "./calls.js";
import { choices } from "./choices.js";
import { block } from "./person-actions.js";
import { nameOf, termsText } from "./words.js";

/**
 * @param {Challenge} challenge
 * @param {object} page
 * @param {() => unknown} page.changed Draws the list again.
 * @param {() => Promise<boolean>} [page.makeWay] Ends a wait of one's own, and says whether nobody had come.
 */
export function challengeRow(challenge, { changed, makeWay }) {
  const { id, by, to } = challenge;
  /** @type {(action: Action) => Element} */
  const control = ({ run, ...action }) => {
    const made = button({ ...action, run: () => Promise.resolve(run?.()).finally(changed) });
    made.setAttribute("data-key", `${id} ${action.label}`);
    made.setAttribute("aria-describedby", `challenge-${id}`);
    return made;
  };
  const accept = async () => {
    if (makeWay && !(await makeWay())) return;
    const token = await introduced();
    const { game } = await persist(() => lobby.accept(token, id, { watch: choices().watch }), pageSignal()).catch(
      (error) => Promise.reject(error.code === "not-found" ? new HostError("challenge-gone", 404) : error),
    );
    navigate(`g/${game}`);
  };
  const withdraw = async () => {
    const token = await ensurePerson();
    await lobby.withdraw(token, id);
    const { game, clock, rated, bots, watch, live } = challenge;
    const again = () => lobby.post(token, { game, clock, rated, bots, watch, to: to?.id, pair: !to }).then(changed);
    toast(t("lobby.withdrawn"), { undo: live ? undefined : again });
  };
  const decline = async () => lobby.decline(await ensurePerson(), id);
  const more = () =>
    menu(nameOf(by), [
      to && { label: t("offer.decline"), icon: "close", run: () => decline().finally(changed) },
      by.listed && { label: t("lobby.profile"), icon: "person", href: `people/${by.id}` },
      { label: t("lobby.block"), icon: "block", run: () => block(by, changed) },
    ])
      .querySelector(".menu")
      ?.before(h("div", { class: "offered-board" }, figure(challenge, { description: termsText(challenge) })));

  const isOwn = by.id === me().id;
  const who = isOwn ? (to ? t("lobby.yours-to", { name: nameOf(to) }) : t("lobby.yours")) : nameOf(by);
  const rating = !isOwn && by.rating && h("small", {}, ` ${ratingText(by.rating)}`);
  return h(
    "li",
    { class: "panel" },
    h(
      "p",
      { id: `challenge-${id}` },
      h("strong", {}, who, rating),
      h("span", { class: "aside" }, termsText(challenge)),
    ),
    isOwn
      ? control({ label: t("lobby.withdraw"), run: withdraw })
      : [
          control({ label: t("lobby.accept"), primary: Boolean(to), run: accept }),
          control({ label: t("lobby.more"), icon: "more", iconOnly: true, run: more }),
        ],
  );
}

/**
 * @param {string} title
 * @param {Element[]} rows
 * @param {string} [empty] What to say in the place of none. Without it, the section is left out then.
 */
export function challengeSection(title, rows, empty) {
  const content = rows.length > 0 ? h("ul", { class: "challenges" }, rows) : empty && h("p", {}, empty);
  return content && h("section", { class: "shelf" }, h("h2", {}, title), content);
}

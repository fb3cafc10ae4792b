/** The lobby's part of the first page: challenges sent to this person and, on a public site, the way in. */
import * as lobby from "../../host/lobby.js";
import { button } from "../../lib/controls.js";
import { h, refresh } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { me } from "../../shell/person.js";
import { loadStyle } from "../../shell/router.js";
import { keepUp, look, quietly } from "./calls.js";

const AGAIN_MS = 10_000;
const MOST_COUNTED = 50;

/** @param {AbortSignal} signal */
export async function lobbyFront(signal) {
  const isPublic = (await lobby.prominence().catch(quietly)) === "first-page";
  const [sent, count] = [h("div"), h("p", { class: "aside" })];

  async function draw() {
    if (!isPublic && !me().token) return;
    const wanted = { mine: `${!isPublic}`, limit: `${MOST_COUNTED}` };
    const { challenges } = await look((token) => lobby.challenges(token, wanted));
    const others = challenges.filter(({ by }) => by.id !== me().id);
    const [mine, open] = [others.filter(({ to }) => to), others.filter(({ to }) => !to).length];
    const counted = challenges.length < MOST_COUNTED ? t("lobby.count", { count: open }) : t("lobby.count-many");
    count.textContent = open > 0 ? counted : t("lobby.front-note");
    if (mine.length === 0) return refresh(sent);
    const [{ challengeRow, challengeSection }] = await Promise.all([import("./list.js"), loadStyle("lobby")]);
    const rows = mine.map((challenge) => challengeRow(challenge, { changed: () => draw().catch(quietly) }));
    refresh(sent, challengeSection(t("lobby.sent-to-you"), rows));
  }

  await Promise.all([draw().catch(quietly), isPublic && loadStyle("lobby")]);
  keepUp(AGAIN_MS, draw, signal);
  const find = button({ label: t("lobby.find"), icon: "people", href: "lobby", primary: true });
  return [sent, isPublic && h("div", { class: "panel row lobby-door" }, find, count)];
}

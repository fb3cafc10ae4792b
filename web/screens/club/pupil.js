/**
 * One pupil's homework, progress and games. It is their own first page, and their organisers see it too.
 *
 * @import { OwnHomework, PupilEvent, PupilGame, PupilRecord } from "../../host/types.js"
 */
import { myClubs } from "../../host/clubs.js";
import { button, hero } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { listed, t } from "../../lib/messages.js";
import { profile, recall, whenChanged } from "../../lib/storage.js";
import { askToLeaveDevice } from "../../shell/chooser.js";
import { forgetMe, me, signOut } from "../../shell/person.js";
import { currentPath, navigate } from "../../shell/router.js";
import { syncNow } from "../../shell/sync.js";
import { lessonPath, loadLessonWords } from "../lessons/course.js";
import { listPath } from "../puzzles/series.js";
import { watchForEvents } from "./call.js";
import { askClub } from "./frame.js";
import {
  dayText,
  eventTitle,
  homeworkNote,
  homeworkTitle,
  outcomeText,
  pointsText,
  SIGNS,
  taskTitle,
  trendText,
} from "./words.js";

/** @param {import("../../shell/router.js").Page} page */
export default async function showPupil(page) {
  const { id, pupil } = page.params;
  // What has just been solved here must count.
  await syncNow().catch(() => {});
  const asked = await askClub(page, (calls) => calls.pupil(Number(pupil)));
  if (!asked) return;
  const { club, season, events, homework } = asked.found;
  const membership = (await myClubs(me().token ?? "")).clubs.find((one) => one.id === id);
  const isOwn = Boolean(membership?.pupil);
  if (homework.some(({ kind }) => kind === "lessons")) await loadLessonWords();

  const room = membership?.room;
  const actions = isOwn
    ? [
        room && button({ label: t("club.to-event"), icon: "next", primary: true, href: `r/${room}` }),
        button({ label: t("club.hand-over"), icon: "people", run: handOver }),
      ]
    : [button({ label: club, icon: "previous", href: `club/${id}` })];
  const work = homework.reverse().sort((one, other) => Number(one.done) - Number(other.done));
  page.show(
    season.name,
    h(
      "div",
      { class: "sheet club" },
      hero(isOwn ? t("room.hello", { name: season.name }) : season.name, club),
      h("p", { class: "row" }, actions),
      h("h2", {}, t("club.tab-homework")),
      work.length > 0
        ? h(
            "div",
            { class: "pair" },
            work.map((one) => homeworkPanel(one, isOwn)),
          )
        : h("p", {}, t("club.no-homework")),
      h("h2", {}, t("club.tab-season")),
      season.games > 0 || season.points > 0 ? figures(season) : h("p", {}, t("club.no-games")),
      h("div", { class: "pair" }, events.reverse().map(eventPanel)),
    ),
  );
  if (!isOwn || page.signal.aborted) return;
  watchForEvents(true);
  // A scanned card opens a tab of its own.
  whenChanged(`people/${profile}`, () => me().token || navigate("card", { replace: true }), page.signal);
}

/** Their card brings them back, so there is nothing to ask, unless they would lose a library. */
async function handOver() {
  if (recall("library/games", 0) > 0) return askToLeaveDevice();
  const { token } = me();
  if (token) await syncNow().then(() => signOut(token));
  forgetMe();
  navigate("card", { replace: true });
}

/** @param {PupilRecord["season"]} row */
function figures(row) {
  const all = [
    [t("club.place"), `${row.rank}.`],
    [t("club.points"), pointsText(row.points)],
    [t("room.record"), `${row.wins}–${row.draws}–${row.losses}`],
    ...(row.earlier === null ? [] : [[t("club.trend"), trendText(row)]]),
  ];
  return h(
    "dl",
    { class: "club-figures" },
    all.map(([name, value]) => h("div", { class: "card" }, h("dt", {}, name), h("dd", {}, value))),
  );
}

/**
 * @param {OwnHomework} homework
 * @param {boolean} isOwn
 */
function homeworkPanel(homework, isOwn) {
  const { game, kind, tasks, outcomes, done } = homework;
  const back = currentPath();
  /** @param {string} task */
  const pathOf = (task) =>
    kind === "puzzles" ? listPath(tasks, back, task) : lessonPath(game, { name: task }, { homework: back });
  const items = tasks.map((task, index) => {
    const outcome = outcomes[index];
    const label = `${taskTitle(homework, index)}: ${outcomeText(outcome)}`;
    const text = kind === "puzzles" ? `${index + 1}` : taskTitle(homework, index);
    const sign = outcome && h("strong", {}, SIGNS[outcome]);
    return h(
      "li",
      {},
      h("a", { class: `button ${outcome ?? ""}`, href: pathOf(task), "aria-label": label, title: label }, text, sign),
    );
  });
  const next = tasks.find((_, index) => outcomes[index] !== "solved" && outcomes[index] !== "helped");
  return h(
    "section",
    { class: "panel fields" },
    h("div", {}, h("h3", {}, homeworkTitle(homework)), h("p", { class: "aside" }, homeworkNote(homework))),
    h("ul", { class: "row club-tasks" }, items),
    done && h("strong", { class: "solved" }, `✓ ${t("club.done")}`),
    !done && isOwn && next && button({ label: t("club.do-homework"), primary: !homework.paper, href: pathOf(next) }),
  );
}

/** @param {PupilEvent} event */
function eventPanel(event) {
  const note = [
    dayText(event.date),
    event.games.length > 0 && t("club.place-number", { place: event.rank }),
    `${t("club.points")}: ${pointsText(event.points)}`,
  ];
  return h(
    "section",
    { class: "panel" },
    h("h3", {}, h("a", { href: `r/${event.room}` }, eventTitle(event))),
    h("p", { class: "aside" }, note.filter(Boolean).join(" · ")),
    h("ul", { class: "club-games" }, event.games.map(gameItem)),
  );
}

/** @param {PupilGame} game */
function gameItem({ id, opponents, place, drawn }) {
  const ofTwo = place === 1 ? t("club.won") : t("club.lost");
  const result = drawn ? t("game.draw") : opponents.length > 1 ? t("club.place-number", { place }) : ofTwo;
  const against = id
    ? h("a", { href: `g/${id}` }, listed(opponents))
    : h("span", {}, `${listed(opponents)} (${t("club.on-paper")})`);
  return h("li", {}, against, h("span", { class: place === 1 && !drawn && "solved" }, result));
}

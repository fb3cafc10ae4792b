/** Every game's lessons, with how far this device has come in each. */

import { hero } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { kinds } from "../../shell/catalogue.js";
import { figure } from "../../shell/figure.js";
import { stepsDone } from "./course.js";

/** @param {import("../../shell/router.js").Page} page */
export default function lessonList(page) {
  const shelves = kinds.map(({ name, about, lessons }) => {
    const cards = lessons.map((lesson) => card(name, lesson));
    const list = h("ol", { class: "pair lessons" }, cards);
    return cards.length > 0 && h("section", { class: "shelf" }, h("h2", {}, t(about.title)), list);
  });
  const heading = hero(t("nav.lessons"), t("lessons.lead"));
  page.show(t("nav.lessons"), h("div", { class: "sheet" }, heading, shelves));
}

/**
 * @param {string} game
 * @param {import("../../host/types.js").Lesson} lesson
 */
function card(game, { name, steps }) {
  const done = steps.filter((step) => stepsDone().includes(step.name)).length;
  const progress =
    done === steps.length
      ? h("p", { class: "stamp" }, t("lessons.finished"))
      : h(
          "p",
          { class: "aside" },
          done > 0 ? t("lessons.begun", { done, total: steps.length }) : t("lessons.steps", { count: steps.length }),
        );
  const words = h("div", {}, h("h3", {}, t(`lesson.${name}.title`)), h("p", {}, t(`lesson.${name}.text`)), progress);
  const picture = figure(steps[0], { highlight: false });
  return h("li", {}, h("a", { class: "card pictured", href: `lessons/${game}/${name}` }, picture, words));
}

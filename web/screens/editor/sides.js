/**
 * Paper shows neither who began nor which end was whose. In a game the first seat begins, toward the top, so a
 * drawing in which it played downwards is turned about, and shown on a flipped board.
 *
 * @import { Copy } from "./medium.js"
 * @import { Point, Scene } from "../../board/scene.js"
 */

import { inkName } from "../../board/describe.js";
import { groundOf } from "../../board/scene.js";
import { button, checkbox, dialog, field } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { gameText, kindOf } from "../../shell/catalogue.js";
import { Spec } from "../setup/spec.js";

const LONGEST_NAME = 40;

/**
 * @param {Copy} copy
 * @param {Scene} scene
 * @param {boolean} orderMatters Whether the drawing could have come about in another order than it was traced in.
 * @returns {Promise<Partial<Copy> | null>} Null if the question is closed unanswered.
 */
export function askSides(copy, scene, orderMatters) {
  const names = [1, 2].map((seat) => {
    const value = copy.names?.[seat - 1] ?? "";
    return h("input", { type: "text", maxlength: LONGEST_NAME, placeholder: inkName(seat), value });
  });
  let shuffled = copy.shuffled === true;
  const inOrder = checkbox(t("editor.in-order"), !shuffled, (checked) => {
    shuffled = !checked;
  });

  return new Promise((answer) => {
    /** @param {boolean} flipped */
    const end = (flipped) => {
      const run = () => {
        const said = { asked: true, flipped, shuffled, names: names.map(({ value }) => value.trim()) };
        answer({ ...said, ...(flipped !== (copy.flipped === true) && turnedAbout(copy, scene)) });
        slip.close();
      };
      const pressed = copy.asked ? flipped === copy.flipped : undefined;
      return button({ label: t(flipped ? "editor.bottom" : "editor.top"), pressed, run });
    };
    const slip = dialog(
      gameText(copy.game, "editor.start"),
      h(
        "div",
        { class: "row sides" },
        field(gameText(copy.game, "editor.starter"), names[0]),
        field(t("editor.opponent"), names[1]),
      ),
      orderMatters && inOrder,
      h("p", {}, gameText(copy.game, "editor.toward")),
      h("div", { class: "row choices" }, end(false), end(true)),
    );
    slip.addEventListener("close", () => answer(null));
  });
}

/**
 * The drawing and the ground's markings, turned by half a circle.
 *
 * @param {Copy} copy
 * @param {Scene} scene
 * @returns {Pick<Copy, "game" | "marks">}
 */
function turnedAbout({ game, marks }, scene) {
  /** @type {(point: Point) => Point} */
  const opposite = ([x, y]) => [scene.width - x, scene.height - y];
  const { width, height } = groundOf(scene);
  const spec = new Spec(game);
  for (const { key } of kindOf(game).about.options.filter(({ kind }) => kind === "lines")) {
    const lines = spec.all(key).map((line) => line.replace(/(\d+)\/(\d+)/g, (_, x, y) => `${width - x}/${height - y}`));
    spec.set(key, ...lines);
  }
  return {
    game: String(spec),
    marks: marks.map((mark) => ("from" in mark ? { ...mark, from: opposite(mark.from), to: opposite(mark.to) } : mark)),
  };
}

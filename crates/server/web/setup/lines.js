/**
 * Markings drawn by tapping their two ends on the preview.
 *
 * @typedef {import("../board/scene.js").Point} Point
 */
import { placeName } from "../board/describe.js";
import { groundOf, samePoint } from "../board/scene.js";
import { button } from "../lib/controls.js";
import { h, refresh } from "../lib/dom.js";
import { t } from "../lib/messages.js";

/**
 * @param {import("../lib/catalogue.js").LinesOption} option
 * @param {import("./editor.js").Editor} editor
 * @returns {import("./editor.js").Control}
 */
export function linesControl({ key, label, help }, { spec, board, changed }) {
  /** @type {Point | undefined} Where the next line starts. */
  let start;
  const buttons = h("div", { class: "row" });

  /** @param {string[]} lines */
  const setLines = (lines) => {
    spec.set(key, ...lines);
    changed();
  };

  /** @param {Point} point */
  const written = ([x, y]) => {
    const { left, top, height } = groundOf(board.scene);
    return `${x - left}/${top + height - y}`;
  };

  /** @param {Point | undefined} point */
  const startAt = (point) => {
    start = point;
    const { scene } = board;
    const ends =
      point && scene ? endsFrom(point, groundOf(scene)).map((at) => ({ at, name: placeName(scene, at) })) : [];
    board.offer(
      ends.map((end) => ({ ...end, effect: "stroke" })),
      point,
      1,
    );
    board.sketch(point ? [{ gestures: [{ effect: "pick", at: point, name: "" }], look: "hint" }] : []);
  };

  /** @param {Point} point */
  const tap = (point) => {
    const from = start;
    if (!from || !board.targets.some(({ at }) => samePoint(at, point))) {
      return startAt(samePoint(point, from) || !inside(point, groundOf(board.scene)) ? undefined : point);
    }
    const names = [`${written(from)}-${written(point)}`, `${written(point)}-${written(from)}`];
    const others = spec.all(key).filter((line) => !names.includes(line));
    startAt(undefined);
    setLines(others.length < spec.all(key).length ? others : [...others, names[0]]);
  };

  board.hand = { tap, back: () => startAt(undefined), clear: () => startAt(undefined) };
  return {
    element: h("div", { class: "drawn-option" }, h("h3", {}, t(label)), h("p", {}, t(help)), buttons),
    update() {
      startAt(undefined);
      const disabled = !spec.has(key);
      refresh(
        buttons,
        button({
          label: t("setup.undo-line"),
          icon: "undo",
          disabled,
          run: () => setLines(spec.all(key).slice(0, -1)),
        }),
        button({ label: t("setup.clear"), icon: "close", disabled, run: () => setLines([]) }),
      );
    },
    fit(width, height) {
      const fits = (/** @type {string} */ line) =>
        line.split(/\D/).every((value, index) => Number(value) <= (index % 2 ? height : width));
      spec.set(key, ...spec.all(key).filter(fits));
    },
  };
}

/**
 * @param {Point} point
 * @param {ReturnType<typeof groundOf>} ground
 */
function inside([x, y], { left, top, width, height }) {
  return x >= left && y >= top && x <= left + width && y <= top + height;
}

/**
 * Every point of the ground that lies straight or at 45° from another.
 *
 * @param {Point} from
 * @param {ReturnType<typeof groundOf>} ground
 */
function endsFrom(from, ground) {
  /** @type {Point[]} */
  const ends = [];
  for (let x = ground.left; x <= ground.left + ground.width; x++) {
    for (let y = ground.top; y <= ground.top + ground.height; y++) {
      const [across, down] = [Math.abs(x - from[0]), Math.abs(y - from[1])];
      if (across + down > 0 && (across === 0 || down === 0 || across === down)) ends.push([x, y]);
    }
  }
  return ends;
}

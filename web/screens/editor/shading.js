/**
 * Copies a position square by square, into the spec's option for any position.
 *
 * @import { Point, Shape } from "../../board/scene.js"
 */
import { describePlace, inkName } from "../../board/describe.js";
import { contains, samePoint, snap } from "../../board/scene.js";
import { seatMark } from "../../board/shapes.js";
import { HostError } from "../../host/error.js";
import { host } from "../../host/index.js";
import { select } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { t } from "../../lib/messages.js";
import { BLOCK, brushOf, writeRows } from "../setup/position.js";
import { Spec } from "../setup/spec.js";
import { along, brushRow } from "./medium.js";

/**
 * @param {import("./medium.js").Sheet} sheet
 * @param {import("../../host/types.js").SetupOption & { kind: "position" }} option
 * @param {import("../../host/types.js").SetupOption & { kind: "choice" } | undefined} moverOption Says who is next, a value for each seat.
 * @returns {import("./medium.js").Medium}
 */
export function shading(sheet, option, moverOption) {
  const { board } = sheet;
  let brush = BLOCK;
  /** @type {{ at: Point, rubs: boolean, moved: boolean, changed: boolean } | null} */
  let drag = null;

  /** @param {Point} place */
  const markAt = (place) => sheet.copy.marks.find((mark) => "at" in mark && samePoint(mark.at, place));
  /** @param {Point} place */
  const brushAt = (place) => [markAt(place)].map((mark) => mark && brushOf(mark))[0];

  /**
   * @param {Point} at
   * @param {boolean} rubs
   * @param {boolean} [joined]
   */
  const paint = (at, rubs, joined) => {
    const old = markAt(at);
    /** @type {Shape} */
    const mark = brush === BLOCK ? { kind: "shade", at, seat: null } : { kind: "piece", at, seat: brush, out: false };
    const marks = [...sheet.copy.marks.filter((other) => other !== old), ...(rubs ? [] : [mark])];
    sheet.change({ marks }, joined);
    board.speak(describePlace(marks, at, false));
  };

  /** @param {Point} place */
  const onBoard = (place) => board.scene !== null && contains(board.scene, place);

  board.hand = {
    tap: (place) => void (onBoard(place) && paint(place, brushAt(place) === brush)),
    grab(at) {
      if (brush !== BLOCK || board.viewport.zoomed) return false;
      drag = { at, rubs: brushAt(at) === BLOCK, moved: false, changed: false };
      return true;
    },
    drag(point) {
      const { scene } = board;
      if (!drag || !scene) return;
      for (const passed of [drag.at, ...along(drag.at, point)]) {
        const place = snap(scene, passed);
        // A stroke that only clips a square's corner leaves it alone, and it spares the pieces.
        const central = Math.abs(passed[0] - place[0]) + Math.abs(passed[1] - place[1]) < 0.48;
        if (!central || !onBoard(place) || brushAt(place) !== (drag.rubs ? BLOCK : undefined)) continue;
        paint(place, drag.rubs, drag.changed);
        drag.changed = true;
      }
      Object.assign(drag, { at: point, moved: true });
    },
    release(place) {
      if (place && !drag?.moved) board.hand?.tap(place);
      drag = null;
    },
  };

  const seats = [...option.marks].map((_, index) => ({ name: inkName(index + 1), sign: seatMark(index + 1) }));
  const choose = (/** @type {number} */ index) => {
    brush = index;
  };
  const brushes = brushRow([{ name: t("setup.block"), sign: icon("shade") }, ...seats], choose, false);

  const moverList = () => {
    const { marks, mover } = sheet.copy;
    const movers = seats.slice(0, seatCount(marks)).map(({ name }, index) => [`${index + 1}`, name]);
    const list = select(movers, `${mover}`, (seat) => sheet.change({ mover: Number(seat) }), { "data-key": "mover" });
    return h("label", { class: "field mover" }, h("span", {}, t("editor.mover")), list);
  };

  /** @returns {Promise<import("./medium.js").Verdict>} */
  async function read() {
    const { game, marks, mover } = sheet.copy;
    const count = seatCount(marks);
    const missing = seats.slice(0, count).find((_, index) => !marks.some((mark) => brushOf(mark) === index + 1));
    if (missing) return { readings: [], text: t("editor.missing", { name: missing.name }) };
    const spec = new Spec(game);
    for (const key of option.clears ?? []) spec.set(key);
    spec.set(
      option.key,
      writeRows(marks, board.scene?.width ?? 0, board.scene?.height ?? 0, option.blocked + option.marks),
    );
    spec.set(option.seats, `${count}`);
    if (moverOption) spec.set(moverOption.key, moverOption.values[mover > count ? 0 : mover - 1][0]);
    try {
      return { readings: [await host.position(String(spec), [], { steps: false })], text: t(option.help) };
    } catch (error) {
      if (!(error instanceof HostError) || error.passing || !option.problem) throw error;
      return { readings: [], text: t(option.problem) };
    }
  }

  return { controls: () => (moverOption ? [brushes, moverList()] : [brushes]), read };
}

/** @param {Shape[]} marks */
function seatCount(marks) {
  return Math.max(2, ...marks.map((mark) => brushOf(mark) ?? BLOCK));
}

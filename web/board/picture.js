import { svg } from "../lib/dom.js";
import { boundsOf, drawHighlight, drawRuling, drawShape, drawSketch } from "./shapes.js";

/**
 * A still drawing of a scene without its coordinates, which scales to its frame.
 *
 * @param {import("./scene.js").Scene} scene
 * @param {object} [options]
 * @param {string} [options.description] For screen readers; without one the picture is decoration.
 * @param {boolean} [options.highlight] Whether to mark the latest turn.
 * @param {boolean} [options.arrows] Whether to trace the latest turn with arrows.
 * @param {import("./scene.js").Shape[]} [options.overlay]
 * @param {{ gestures: import("./scene.js").Gesture[], look: string }[]} [options.sketches] Turns that could follow.
 */
export function picture(scene, { description, highlight = true, arrows = false, overlay = [], sketches = [] } = {}) {
  const shapes = [...scene.shapes.filter((shape) => shape.kind !== "label"), ...overlay];
  const { left, top, width, height } = boundsOf({ ...scene, shapes });
  const meaning = description ? { role: "img", "aria-label": description } : { "aria-hidden": "true" };
  return svg(
    "svg",
    { class: "drawing picture", viewBox: `${left} ${top} ${width} ${height}`, ...meaning },
    drawRuling(scene),
    highlight && drawHighlight(scene.last_turn, scene.lattice),
    shapes.map((shape) => drawShape(shape, scene.lattice)),
    arrows && drawSketch(scene.last_turn, "trace"),
    sketches.map(({ gestures, look }) => drawSketch(gestures, look)),
  );
}

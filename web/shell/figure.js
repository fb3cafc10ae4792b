import { picture } from "../board/picture.js";
import { h } from "../lib/dom.js";
import { figurePosition } from "./catalogue.js";

/**
 * A frame that fills with the picture of a guide's position. Its size is the style sheet's, so nothing
 * moves when the picture arrives; without a connection it stays blank.
 *
 * @param {Pick<import("../host/types.js").Rule, "game" | "after" | "overlay">} position
 * @param {Parameters<typeof picture>[1]} [options]
 */
export function figure(position, options) {
  const frame = h("div", { class: "frame" });
  figurePosition(position).then(
    ({ scene, overlay }) => frame.append(picture(scene, { ...options, overlay: overlay ?? [] })),
    (error) => error.passing || console.error(error),
  );
  return frame;
}

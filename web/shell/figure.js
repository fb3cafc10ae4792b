import { picture } from "../board/picture.js";
import { host } from "../host/index.js";
import { h } from "../lib/dom.js";

/**
 * A frame that fills with the picture of a guide's position. Its size is the style sheet's, so nothing
 * moves when the picture arrives; without a connection it stays blank.
 *
 * @param {Pick<import("../host/types.js").Rule, "game" | "after" | "overlay">} position
 * @param {Parameters<typeof picture>[1]} [options]
 */
export function figure({ game, after, overlay }, options) {
  const frame = h("div", { class: "frame" });
  host.position(game, after?.split(" "), { steps: false, overlay }).then(
    ({ scene, overlay }) => frame.append(picture(scene, { ...options, overlay: overlay ?? [] })),
    (error) => error.passing || console.error(error),
  );
  return frame;
}

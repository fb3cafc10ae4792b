/**
 * What the set-up page's controls share.
 *
 * @typedef {object} Editor
 * @property {import("./spec.js").Spec} spec
 * @property {import("../../board/board.js").Board} board The preview.
 * @property {() => [width: number, height: number]} size Of the spec's ground, which the preview may not show yet.
 * @property {() => void} changed To be called after each change of the spec.
 *
 * @typedef {object} Control
 * @property {HTMLElement} element
 * @property {() => void} [update] Shows the spec's present value.
 * @property {() => void} [fit] Makes its option suit the others, after any change.
 */

export {};

/**
 * What the set-up page's controls share.
 *
 * @typedef {object} Editor
 * @property {import("./spec.js").Spec} spec
 * @property {import("../board/board.js").Board} board The preview.
 * @property {() => void} changed To be called after each change of the spec.
 *
 * @typedef {object} Control
 * @property {HTMLElement} element
 * @property {() => void} [update] Shows the spec's present value.
 * @property {(width: number, height: number) => void} [fit] Makes its option suit a ground of a new size.
 */

export {};

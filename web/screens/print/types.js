/**
 * What the print page's parts share. docs/printing.md explains each field of the requests.
 *
 * @typedef {object} Subject The game that the page was opened for.
 * @property {string} game The spec.
 * @property {string[]} turns
 * @property {string[]} names Empty where unknown.
 * @property {Ending} ending
 * @property {Record<string, string>} [tags] They say which turns are a guess.
 * @property {string[]} [marks] The rings and arrows on its last position.
 * @property {boolean} underWay Whether it is a served game that has not ended.
 *
 * @typedef {Pick<import("../../host/types.js").PlayedSheet, "over" | "winner" | "reason">} Ending
 * @typedef {Omit<import("../../host/types.js").SheetRequest, "paper" | "language">} SheetContent
 *
 * @typedef {object} Context
 * @property {Subject} subject
 * @property {AbortSignal} signal
 * @property {() => void} changed To be called after each change of a form.
 * @property {HTMLElement[]} nameFields They change the subject's names.
 *
 * @typedef {object} SheetForm
 * @property {import("../../lib/dom.js").Child[]} fields
 * @property {() => Promise<SheetContent | { problem: string }>} content
 *
 * @typedef {object} Draft A file that can be saved, as it will look.
 * @property {Blob[]} images
 * @property {string} name
 * @property {() => Promise<Blob>} file
 *
 * @typedef {object} Product One thing that the page makes.
 * @property {import("../../lib/dom.js").Child[]} fields
 * @property {() => Promise<Draft | { problem: string }>} draft Or what would fit instead.
 */

export {};

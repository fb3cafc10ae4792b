/** The first release kept each collection as one value. Browsers and backups still bring those. */

/** @typedef {[id: string, item: any][]} Items */

/** @type {(whole: any) => any[]} */
const listed = (whole) => (Array.isArray(whole) ? whole : []);

/** @type {(whole: any) => Items} They were listed newest first. */
const ring = (whole) => listed(whole).map((entry, age) => [`${entry?.id}.${entry?.token}`, { ...entry, used: -age }]);

/** @type {Map<string, (whole: any) => Items>} */
const SPLITS = new Map(
  Object.entries({
    games: ring,
    rooms: ring,
    studies: (whole) => listed(whole).map((study) => [study?.id, study]),
    lessons: (whole) => listed(whole).map((step) => [step, true]),
    puzzles: (whole) => Object.entries(whole ?? {}),
    settings: (whole) => Object.entries(whole ?? {}),
  }),
);

export const WHOLE_COLLECTIONS = [...SPLITS.keys()];

/**
 * A stored value under the names that it has today.
 *
 * @param {string} name
 * @param {unknown} value
 * @returns {Items}
 */
export function itemsOf(name, value) {
  return SPLITS.get(name)?.(value).map(([id, item]) => [`${name}/${id}`, item]) ?? [[name, value]];
}

/**
 * Games and analyses as one list, and what can be done to any part of it.
 *
 * @import { Study } from "../study/shelf.js"
 * @import { Card, Summary } from "./card.js"
 * @typedef {Summary & { study: Study, folder: string, yours?: undefined }} Analysis
 * @typedef {Card | Analysis} Entry
 */
import { discard } from "../../lib/storage.js";
import { findStudy, nameOf, saveStudy, studies } from "../study/shelf.js";
import { summaryOf } from "./card.js";
import { folderOf, withTags } from "./labels.js";
import { libraryOf } from "./store.js";

/** @returns {Analysis[]} Newest first. */
export function analyses() {
  return studies().map((study) => ({ ...summaryOf(study.record), study, folder: folderOf(study.record) }));
}

/** @param {Entry[]} entries */
export const cardsAmong = (entries) => entries.flatMap((entry) => ("study" in entry ? [] : entry));

/** @param {Entry[]} entries */
export const studiesAmong = (entries) => entries.flatMap((entry) => ("study" in entry ? entry.study : []));

/**
 * A game that the person played is the host's, and would only come back.
 *
 * @param {Entry} entry
 */
export const canBeDeleted = (entry) => "study" in entry || !entry.served;

/**
 * @param {Entry[]} entries
 * @param {string} folder
 */
export async function moveTo(entries, folder) {
  for (const { id } of studiesAmong(entries)) {
    const study = findStudy(id);
    if (study) saveStudy({ ...study, record: withTags(study.record, { LibraryFolder: folder }) });
  }
  await libraryOf().change((draft) => {
    for (const { id } of cardsAmong(entries)) {
      const card = draft.card(id);
      if (card) draft.put({ ...card, folder });
    }
  });
}

/** @param {Entry[]} entries */
export async function deleteAll(entries) {
  discard(studiesAmong(entries).map(({ id }) => nameOf(id)));
  await libraryOf().change((draft) => {
    for (const { id } of cardsAmong(entries)) draft.remove(id);
  });
}

/**
 * Gives the way to bring it back.
 *
 * @param {Entry} entry
 * @returns {Promise<() => unknown>}
 */
export async function deleteOne(entry) {
  if ("study" in entry) return discard([nameOf(entry.study.id)]);
  const library = libraryOf();
  const [card, record] = await library.change(async (draft) => {
    const before = /** @type {const} */ ([draft.card(entry.id), await draft.record(entry.id)]);
    draft.remove(entry.id);
    return before;
  });
  return () => library.change((draft) => card && draft.put(card, record));
}

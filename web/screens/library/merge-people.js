/** When two people on a device turn out to be one, the earlier one's library joins the other's. */
import { inProfile, recall, remember } from "../../lib/storage.js";
import { fileGames } from "./filing.js";
import { libraryOf } from "./store.js";

const GAMES_AT_ONCE = 1000;

/**
 * Copies, and can be repeated.
 *
 * @param {string} whose
 */
export async function takeLibraryOf(whose) {
  remember("library/listed", null);
  if (inProfile(whose, () => recall("library/revision", 0)) === 0) return;
  const [theirs, ours] = [libraryOf(whose), libraryOf()];
  const all = await theirs.cards();
  for (let start = 0; start < all.length; start += GAMES_AT_ONCE) {
    const cards = all.slice(start, start + GAMES_AT_ONCE);
    const records = await theirs.records(cards.map(({ id }) => id));
    const arrivals = records.flatMap((record, index) => (record ? { ...cards[index], record } : []));
    await ours.change((draft) => fileGames(draft, arrivals));
  }
}

/**
 * This tab's person's ratings, and their choice to be listed.
 *
 * @import * as Api from "../../host/types.js"
 */
import { whoAmI } from "../../host/lobby.js";
import { setListed } from "../../host/ratings.js";
import { button, checkbox } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { kinds } from "../../shell/catalogue.js";
import { ensurePerson } from "../../shell/person.js";
import { look } from "../lobby/calls.js";
import { ratingText } from "./boards.js";

/** Null for a visitor who is nobody yet. */
export const myStanding = () => look(async (token) => (token ? whoAmI(token) : null));

/** @param {Api.Rating} rating */
export const ratingLine = (rating) => t("ratings.after-games", { rating: ratingText(rating), count: rating.games });

/** @param {boolean} listed */
export function listingChoice(listed) {
  return [
    checkbox(t("ratings.list-me"), listed, async (wanted) => setListed(await ensurePerson(), wanted)),
    h("p", { class: "aside" }, t("ratings.list-help")),
  ];
}

/** For the page You. */
export async function ratingsPanel() {
  const standing = await myStanding();
  const lines = kinds.flatMap(({ name, about }) => {
    const rating = standing?.ratings[name];
    return rating ? [h("p", {}, h("strong", {}, t(about.title)), `: ${ratingLine(rating)}`)] : [];
  });
  return [
    ...(lines.length > 0 ? lines : [h("p", {}, t("ratings.none"))]),
    h(
      "p",
      { class: "row" },
      standing && button({ label: t("ratings.profile"), icon: "person", href: `people/${standing.id}` }),
      button({ label: t("ratings.title"), icon: "ladder", href: "ratings" }),
    ),
    ...listingChoice(standing?.listed ?? true),
  ];
}

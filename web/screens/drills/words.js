import { hasMessage, t } from "../../lib/messages.js";
import { folded } from "../library/card.js";

/**
 * A kind of mistake in a few words, from the key of its reason. A game names its own.
 *
 * @param {string} reason
 */
export function habitName(reason) {
  const key = `habit.${reason.replace(/^why-/, "")}`;
  return t(hasMessage(key) ? key : "habit.falls");
}

/**
 * The player whom an address names, as reviews are filed: "" for the person themselves.
 *
 * @param {URLSearchParams} query
 */
export function playerIn(query) {
  return folded(query.get("player") ?? "");
}

/**
 * @param {string} page
 * @param {Record<string, string>} query Empty values are left out.
 */
export function pathWith(page, query) {
  const given = `${new URLSearchParams(Object.entries(query).filter(([, value]) => value))}`;
  return given ? `${page}?${given}` : page;
}

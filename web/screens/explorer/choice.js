/**
 * Which games the explorer counts. The choice is kept on this device.
 *
 * @typedef {"library" | "server" | "book"} SourceName
 *
 * @typedef {object} Filter
 * @property {string} [player] A whole name, in any case.
 * @property {boolean} [mine] Instead of a name: the person's own games in the library.
 * @property {number} [seat] Of that player.
 * @property {boolean} [moving] Instead of a seat: whichever is to move, so that only that player's own turns count.
 * @property {number} [min_rating] Of the average of a game's players.
 * @property {number} [max_rating]
 */
import { inkName } from "../../board/describe.js";
import { host } from "../../host/index.js";
import { button, checkbox, dialog, field, form, select, submitButton } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { recall, remember } from "../../lib/storage.js";
import { players } from "../library/games.js";

const HIGHEST_RATING = 9999;
const MOST_SUGGESTED = 200;

/** @type {SourceName[]} */
export const SOURCE_NAMES = host.online ? ["book", "library", "server"] : ["book", "library"];

/** @returns {SourceName} */
export function chosenSource() {
  const chosen = String(recall("explorer/source", ""));
  return SOURCE_NAMES.find((name) => name === chosen) ?? "book";
}

/** @param {string} name */
export function chooseSource(name) {
  remember("explorer/source", name);
}

/**
 * Each source has its own, since its players and their ratings are its own.
 *
 * @param {SourceName} source
 * @returns {Filter}
 */
export function filterOf(source) {
  return recall(`explorer/${source}`, {});
}

/**
 * Empty where every game counts.
 *
 * @param {Filter} filter
 */
export function filterWords({ player, mine, seat, moving, min_rating: least, max_rating: most }) {
  const who = mine ? t("explorer.mine") : player;
  const ratings = least && most ? `${least}–${most}` : least ? `≥ ${least}` : most && `≤ ${most}`;
  const side = moving ? t("explorer.moving") : seat && inkName(seat);
  return [who && side ? `${who} (${side})` : who, ratings].filter(Boolean).join(", ");
}

/**
 * Says what a source's numbers mean, and lets its filter be changed.
 *
 * @param {SourceName} source
 * @param {number} seats
 * @param {() => void} changed
 */
export function editFilter(source, seats, changed) {
  const title = t(`explorer.source.${source}`);
  const about = [t(`explorer.about.${source}`), t("explorer.legend")].map((text) => h("p", { class: "aside" }, text));
  if (source === "book") return void dialog(title, about);

  const before = filterOf(source);
  let mine = before.mine ?? false;
  const names = h("datalist", { id: "explorer-players" });
  const player = h("input", {
    type: "text",
    value: before.player,
    list: names.id,
    disabled: mine,
    autocomplete: "off",
  });
  const inks = Array.from({ length: seats }, (_, index) => [`${index + 1}`, inkName(index + 1)]);
  const isAny = (before.player || before.mine) && !before.moving;
  const seat = select(
    [["moving", t("explorer.moving")], ["", t("explorer.any-seat")], ...inks],
    `${before.seat ?? (isAny ? "" : "moving")}`,
  );
  const [least, most] = [before.min_rating, before.max_rating].map((value) =>
    h("input", { type: "number", inputmode: "numeric", min: 1, max: HIGHEST_RATING, value }),
  );
  /** @param {Filter} filter */
  const keep = (filter) => {
    remember(`explorer/${source}`, filter);
    slip.close();
    changed();
  };
  const submit = () => {
    const who = mine ? { mine } : player.value.trim() && { player: player.value.trim() };
    const [low, high] = [least, most].map(({ value }) => Number(value) || undefined);
    const [min_rating, max_rating] = low && high && low > high ? [high, low] : [low, high];
    const side = seat.value === "moving" ? { moving: true } : { seat: Number(seat.value) || undefined };
    keep({ ...(who && { ...who, ...side }), min_rating, max_rating });
  };
  const own = checkbox(t("explorer.mine"), mine, (checked) => {
    mine = player.disabled = checked;
  });
  const fields = form(
    "fields",
    submit,
    h("div", { class: "pair" }, field(t("count.player"), player), field(t("explorer.seat"), seat)),
    source === "library" && own,
    h("div", { class: "pair" }, field(t("explorer.least"), least), field(t("explorer.most"), most)),
    h(
      "div",
      { class: "row choices" },
      button({ label: t("explorer.all"), run: () => keep({}) }),
      submitButton(t("games.show")),
    ),
  );
  const slip = dialog(title, fields, names, about);
  slip.classList.add("explorer-filter");
  if (source === "library") {
    const suggest = (/** @type {{ name: string }} */ { name }) => h("option", { value: name });
    return players().then((all) => fill(names, all.slice(0, MOST_SUGGESTED).map(suggest)));
  }
}

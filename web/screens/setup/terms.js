/** The part of the set-up page that says whether a game has hints, counts for ratings and is shown to watchers. */
import { host } from "../../host/index.js";
import { checkbox } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { recall, remember } from "../../lib/storage.js";
import { isRatable } from "../ratings/boards.js";

/**
 * Each box is there only where it applies, and is remembered.
 *
 * @param {import("../../host/types.js").Kind} kind
 */
export function termsForm({ about }) {
  const wanted = { hints: true, rated: false, shown: false };
  /** @type {(name: keyof typeof wanted, label: string) => HTMLElement} */
  const box = (name, label) => {
    wanted[name] = recall(`setup/${name}`, wanted[name]);
    return checkbox(label, wanted[name], (checked) => {
      wanted[name] = checked;
      remember(`setup/${name}`, checked);
      update();
    });
  };
  const [rated, hints] = [box("rated", t("terms.rated")), box("hints", t("room.hints"))];
  const shown = box("shown", t("terms.shown"));
  const ratedHelp = h("p", { class: "aside" }, t("terms.rated-help"));
  const isRated = () => wanted.rated && !rated.hidden;
  const update = () => {
    hints.hidden = isRated();
    ratedHelp.hidden = !isRated();
  };

  return {
    elements: [rated, ratedHelp, hints, shown],

    /** @type {(spec: string, seats: string[]) => void} */
    fit(spec, seats) {
      const others = seats.filter((seat) => seat !== "me");
      const isDuel = seats.length === 2 && others.length === 1;
      rated.hidden = !(host.online && isDuel && isRatable(about, spec, others[0] !== "open"));
      shown.hidden = !host.online || seats.includes("open") || seats.length - others.length > 1;
      update();
    },

    take: () => ({ hints: wanted.hints && !isRated(), rated: isRated(), shown: wanted.shown && !shown.hidden }),
  };
}

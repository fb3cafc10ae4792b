import { field, select } from "../../lib/controls.js";
import { t } from "../../lib/messages.js";

/** Minutes each, and seconds for every turn. */
const TIME_CONTROLS = ["1+1", "3+2", "5+3", "10+5", "15+10", "30+20"];

/**
 * @param {string} [chosen] Such as `5+3`.
 * @param {(chosen: string) => void} [changed]
 */
export function clockField(chosen = "", changed = undefined) {
  const timed = TIME_CONTROLS.map((value) => {
    const [minutes, seconds] = value.split("+").map(Number);
    return [value, t("setup.timed", { minutes, seconds })];
  });
  const list = select([["", t("setup.untimed")], ...timed], chosen, changed);
  return {
    element: field(t("setup.clock"), list),
    /** @returns {import("../../host/types.js").TimeControl | undefined} */
    value() {
      const [minutes, seconds] = list.value.split("+").map(Number);
      return list.value ? { initial_ms: minutes * 60_000, increment_ms: seconds * 1000 } : undefined;
    },
  };
}

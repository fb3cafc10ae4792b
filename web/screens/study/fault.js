/**
 * A reviewed turn, shown: the turn itself, its punishment and the better turn, each played out where it belongs.
 *
 * @import { ReviewedTurn } from "../../host/types.js"
 */
import { h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { turnPicture } from "../../shell/turns.js";
import { isFaulted } from "./verdicts.js";
import { chance } from "./words.js";

/** Beyond that an estimated line is mostly guesswork, and a proved one is a game of its own. */
const [ESTIMATED_TURNS, PROVED_TURNS] = [3, 9];

/**
 * As much of a turn's refutation as is worth watching.
 *
 * @param {Pick<ReviewedTurn, "refutation" | "proved">} judged
 */
export function punishment({ refutation, proved }) {
  return refutation.slice(0, proved ? PROVED_TURNS : ESTIMATED_TURNS);
}

/**
 * The chances with the better turn and with the one played. Only what is proved reads as certain.
 *
 * @param {Pick<ReviewedTurn, "best_probability" | "best_proved" | "win_probability" | "proved">} judged
 */
export function stakes({ best_probability, best_proved, win_probability, proved }) {
  return t("fault.stakes", { better: chance(best_probability, best_proved), played: chance(win_probability, proved) });
}

/**
 * A row of buttons, which each start a script of the easel.
 *
 * @param {import("./easel.js").Easel} easel
 * @param {string} game
 * @param {string[]} before The turns that lead to the one judged.
 * @param {Pick<ReviewedTurn, "turn" | "best" | "verdict" | "refutation" | "proved">} judged
 * @param {(isBetter: boolean) => void} [started] Called as the board leaves the position that it showed.
 */
export function faultButtons(easel, game, before, judged, started) {
  const lines = [
    { label: t("fault.played"), from: before, line: [judged.turn] },
    { label: t("fault.answer"), from: [...before, judged.turn], line: punishment(judged) },
    { label: t("fault.better"), from: before, line: isFaulted(judged) ? [judged.best] : [], isBetter: true },
  ];
  const buttons = lines.map(({ label, from, line, isBetter = false }) => {
    const onclick = () => {
      for (const other of buttons) if (other) other.setAttribute("aria-pressed", `${other === button}`);
      started?.(isBetter);
      easel.start(() => easel.demonstrate(game, from, line));
    };
    const attributes = { type: "button", class: "button", "data-key": label, "aria-pressed": "false", onclick };
    /** @type {HTMLElement | false} */
    const button = line.length > 0 && h("button", attributes, `${label} `, turnPicture(game, [...from, line[0]]));
    return button;
  });
  return h(
    "div",
    { class: "fault", "data-ply": before.length, role: "group", "aria-label": t("fault.label") },
    buttons,
  );
}

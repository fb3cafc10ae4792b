/** A challenge and its people, in words. */
import { markedName, t } from "../../lib/messages.js";
import { kindOf, variantName } from "../../shell/catalogue.js";
import { clockName } from "../setup/time-control.js";

/** @param {{ name?: string | null, bot?: boolean }} person */
export function nameOf({ name, bot }) {
  return markedName({ name: name || t("lobby.somebody"), bot });
}

/** @param {Pick<import("../../host/types.js").NewChallenge, "game" | "clock" | "rated"> & { computers?: number }} terms */
export function termsText({ game, clock, rated, computers }) {
  const { title, presets } = kindOf(game).about;
  const board = presets.some((preset) => preset.game === game)
    ? variantName(game)
    : `${t(title)} · ${t("lobby.own-board")}`;
  const parts = [board, clockName(clock ?? null), t(rated ? "lobby.rated" : "lobby.casual")];
  return [...parts, ...(computers ? [t("lobby.computers", { count: computers })] : [])].join(" · ");
}

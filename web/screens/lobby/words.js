/** A challenge and its people, in words. */
import { markedName, t } from "../../lib/messages.js";
import { variantName } from "../../shell/catalogue.js";
import { clockName } from "../setup/time-control.js";

/** @param {{ name?: string | null, bot?: boolean }} person */
export function nameOf({ name, bot }) {
  return markedName({ name: name || t("lobby.somebody"), bot });
}

/** @param {Pick<import("../../host/types.js").NewChallenge, "game" | "clock" | "rated"> & { computers?: number }} terms */
export function termsText({ game, clock, rated, computers }) {
  const parts = [variantName(game), clockName(clock ?? null), t(rated ? "lobby.rated" : "lobby.casual")];
  return [...parts, ...(computers ? [t("lobby.computers", { count: computers })] : [])].join(" · ");
}

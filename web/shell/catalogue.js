/** The games that the host plays. */
import { HostError } from "../host/error.js";
import { host } from "../host/index.js";
import { t } from "../lib/messages.js";

/** @type {import("../host/guide.js").Kind[]} */
export const kinds = [];

export async function loadCatalogue() {
  if (kinds.length > 0) return;
  const { games } = await host.catalogue();
  kinds.splice(0, kinds.length, ...games);
}

/** @param {string} spec */
export function kindOf(spec) {
  const name = spec.split(":")[0].trim().toLowerCase();
  const kind = kinds.find((candidate) => candidate.name === name);
  if (!kind) throw new HostError("not-found", 404);
  return kind;
}

/**
 * The game's title with its variant's name.
 *
 * @param {string} spec
 */
export function variantName(spec) {
  const { about } = kindOf(spec);
  const preset = about.presets.find(({ game }) => game === spec);
  return `${t(about.title)} · ${preset ? t(preset.name) : t("home.custom")}`;
}

/**
 * The position that a preset or a rule shows.
 *
 * @param {import("../host/guide.js").Figure & { overlay?: boolean }} figure
 */
export function figurePosition({ game, after, overlay = false }) {
  return host.position(game, after?.split(" ") ?? [], { steps: false, overlay });
}

/**
 * The page that sets up a game.
 *
 * @param {string} spec
 */
export function setupPath(spec) {
  return `new?${new URLSearchParams({ game: spec })}`;
}

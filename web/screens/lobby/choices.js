/** What this person last asked for in the lobby. */
import { recall, remember } from "../../lib/storage.js";

const USUAL = {
  game: "",
  /** @type {import("../../host/types.js").TimeControl | null} */
  clock: { initial_ms: 300_000, increment_ms: 3000 },
  rated: true,
  watch: false,
  bots: false,
};

/** @returns {typeof USUAL} */
export const choices = () => ({ ...USUAL, ...recall("lobby", {}) });

/** @param {Partial<typeof USUAL>} changes */
export const choose = (changes) => remember("lobby", { ...choices(), ...changes });

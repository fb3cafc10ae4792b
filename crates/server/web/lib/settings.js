import { recall, remember } from "./storage.js";

const DEFAULTS = {
  /** `light`, `dark`, or empty to follow the device. */
  theme: "",
  /** A language code, or empty to follow the browser. */
  language: "",
  sound: false,
  confirmTurns: false,
  name: "",
  level: 7,
};

/** @returns {typeof DEFAULTS} */
export function settings() {
  return { ...DEFAULTS, ...recall("settings", {}) };
}

/** @param {Partial<typeof DEFAULTS>} changes */
export function changeSettings(changes) {
  remember("settings", { ...recall("settings", {}), ...changes });
}

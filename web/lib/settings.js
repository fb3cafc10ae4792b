import { recall, remember } from "./storage.js";

const DEFAULTS = {
  /** `light`, `dark`, or empty to follow the device. */
  theme: "",
  /** A language code, or empty to follow the browser. */
  language: "",
  sound: false,
  confirmTurns: false,
  /** Whether turns are written out beside their pictures. */
  notation: false,
  name: "",
  /** Of the opponent in an analysis, or 0 for the one that is due. */
  level: 0,
  /** `on`, `off`, or empty for the low levels only. */
  coach: "",
};

/** @returns {typeof DEFAULTS} */
export function settings() {
  const chosen = Object.entries(DEFAULTS).map(([name, usual]) => [name, recall(`settings/${name}`, usual)]);
  return Object.fromEntries(chosen);
}

/** @param {Partial<typeof DEFAULTS>} changes */
export function changeSettings(changes) {
  for (const [name, value] of Object.entries(changes)) remember(`settings/${name}`, value);
}

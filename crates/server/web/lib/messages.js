/**
 * The message catalogues. A message is a text with `{placeholders}`, or an object of such texts by
 * plural category (`one`, `few`, `many`, `other`), chosen by the value `count`.
 *
 * @typedef {Record<string, string | Record<string, string>>} Catalogue
 */
import { host } from "../host/index.js";
import { settings } from "./settings.js";

/** Each language under its own name. */
export const LANGUAGES = { en: "English", hu: "Magyar", pl: "Polski", uk: "Українська" };

const wanted = [settings().language, ...navigator.languages].map((tag) => tag.split("-")[0]);

/** The code of the language in use. */
export const language = wanted.find((code) => Object.hasOwn(LANGUAGES, code)) ?? "en";

/** @type {Map<string, { message: Catalogue[string], plurals: Intl.PluralRules }>} */
const messages = new Map();
const loaded = new Set();

/**
 * Adds the catalogue `messages/LANGUAGE/AREA.json`, or the English one where that is not translated.
 *
 * @param {string} area
 */
export async function loadMessages(area) {
  if (loaded.has(area)) return;
  /** @type {Catalogue | null} */
  const translated = await host.file(`messages/${language}/${area}.json`);
  if (translated) addMessages(translated, language);
  else addMessages((await host.file(`messages/en/${area}.json`)) ?? {}, "en");
  loaded.add(area);
}

/**
 * @param {Catalogue} catalogue
 * @param {string} code Its language.
 */
export function addMessages(catalogue, code) {
  const plurals = new Intl.PluralRules(code);
  for (const [key, message] of Object.entries(catalogue)) messages.set(key, { message, plurals });
}

/** @param {string} key */
export function hasMessage(key) {
  return messages.has(key);
}

/**
 * Puts a message into words.
 *
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function t(key, values = {}) {
  const entry = messages.get(key);
  if (!entry) {
    console.error(`missing message: ${key}`);
    return key;
  }
  const { message, plurals } = entry;
  const text = typeof message === "string" ? message : (message[plurals.select(Number(values.count))] ?? message.other);
  return text.replace(/\{(\w+)\}/g, (placeholder, name) => {
    const value = values[name] ?? placeholder;
    return typeof value === "number" ? value.toLocaleString(language) : value;
  });
}

/**
 * "a, b and c".
 *
 * @param {string[]} items
 */
export function listed(items) {
  return new Intl.ListFormat(language).format(items);
}

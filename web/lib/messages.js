/**
 * The catalogue of messages. A message is a text with `{placeholders}`, or an object of such texts by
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

/** @type {Catalogue} */
const messages = Object.create(null);
const plurals = new Intl.PluralRules(language);

export async function loadMessages() {
  Object.assign(messages, await host.messages(language));
}

/** @param {string} key */
export function hasMessage(key) {
  return key in messages;
}

/**
 * Puts a message into words.
 *
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function t(key, values = {}) {
  const message = messages[key];
  if (message === undefined) {
    console.error(`missing message: ${key}`);
    return key;
  }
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

/**
 * The people who use this device, and the one whom this tab acts for. Each has a profile in the storage.
 *
 * @typedef {object} Person
 * @property {string} profile
 * @property {string} name Empty until they give one.
 * @property {string} [id] The server's.
 * @property {string} [token] This device's own key to them. Without a server there is no need of one.
 *
 * @typedef {{ id?: string, token?: string, refused?: boolean, former?: { id: string, token: string } }} Stored
 *   Under `people/PROFILE`. The server may have been started with another database, so a token that it has `refused`
 *   is tried again, and once it has been replaced it is kept as the `former`.
 */
import { HostError } from "../host/error.js";
import { host } from "../host/index.js";
import { toast } from "../lib/controls.js";
import { t } from "../lib/messages.js";
import { changeSettings, settings } from "../lib/settings.js";
import {
  clearProfile,
  discard,
  inProfile,
  profile,
  recall,
  recallAll,
  receive,
  remember,
  remembered,
  useProfile,
} from "../lib/storage.js";
import { PROGRESS } from "./replica.js";

const PLACES = /^(game\.|games\/|rooms\/|library\/games$)/;

/** @type {Map<string, Promise<string>>} The tokens that are being made, by profile. */
const making = new Map();
/** Since this page was loaded. */
const refusedTokens = new Set();

/** @type {(whose: string) => Stored} */
export const storedKey = (whose) => recall(`people/${whose}`, {});

/**
 * @param {string} [whose]
 * @returns {Person}
 */
export function me(whose = profile) {
  const { id, token, refused } = storedKey(whose);
  const { name } = inProfile(whose, settings);
  return { profile: whose, name, id, token: host.online ? (refused ? undefined : token) : "local" };
}

/** Everybody on this device, by name. This tab's person is always among them. */
export function people() {
  const profiles = new Set([...Object.keys(recallAll("people")), profile]);
  return [...profiles].map((whose) => me(whose)).sort((one, other) => one.name.localeCompare(other.name));
}

/** @param {Person} person */
export const labelOf = ({ name }) => name || t("me.nameless");

/** @type {(one: string, other: string) => boolean} */
export const sameName = (one, other) => one.localeCompare(other, undefined, { sensitivity: "accent" }) === 0;

/** Whether this tab's person has anything to lose. */
export function hasWork() {
  return remembered().some((name) => name !== "settings/name" && (PROGRESS.test(name) || PLACES.test(name)));
}

/** Whether this tab's person is nobody yet. */
export function isBlank() {
  return !storedKey(profile).id && !me().name && !hasWork();
}

/** A profile for somebody new, who is listed as soon as they have a name. */
export function newProfile(name = "") {
  const whose = randomHex(6);
  if (name) {
    remember(`people/${whose}`, {});
    inProfile(whose, () => changeSettings({ name }));
  }
  return whose;
}

/** @param {number} bytes */
export function randomHex(bytes) {
  return Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) => byte.toString(16).padStart(2, "0")).join(
    "",
  );
}

/** @param {string} whose */
export function switchTo(whose) {
  if (whose === profile) return;
  if (!isBlank()) remember(`people/${profile}`, storedKey(profile));
  useProfile(whose);
  dispatchEvent(new Event("quadrille-person"));
}

/**
 * A person's token, which is made if they have none.
 *
 * @param {string} [whose]
 */
export async function ensurePerson(whose = profile) {
  const { token, name } = me(whose);
  if (token) return token;
  const make = async () => {
    const made = await host.createPerson({ name, device: deviceName() });
    // Another tab may have been quicker.
    if (!me(whose).token) keep(whose, made);
    return me(whose).token ?? made.token;
  };
  const made = making.get(whose) ?? make().finally(() => making.delete(whose));
  making.set(whose, made);
  return made;
}

/**
 * @param {string} whose
 * @param {{ id: string, token: string }} key
 */
function keep(whose, { id, token }) {
  const before = storedKey(whose);
  const isAnother = before.id !== id;
  // To another person on the server, all of this progress is news.
  if (isAnother) inProfile(whose, () => discard(["sync/revision", "sync/name"]));
  const former = isAnother && before.token ? { id: before.id, token: before.token } : before.former;
  remember(`people/${whose}`, { id, token, former });
  dispatchEvent(new Event("quadrille-key"));
}

/**
 * Whether a failure says that a person's token no longer works. If so, they get their former one, or are signed out.
 *
 * @param {unknown} error
 * @param {string} whose
 * @param {string} token
 */
export function noteRefusal(error, whose, token) {
  if (!(error instanceof HostError && error.code === "bad-token" && error.status === 401)) return false;
  if (me(whose).token !== token) return true;
  refusedTokens.add(token);
  const { former } = storedKey(whose);
  if (former && !refusedTokens.has(former.token)) keep(whose, former);
  else {
    remember(`people/${whose}`, { ...storedKey(whose), refused: true });
    if (whose === profile) toast(t("me.signed-out"));
  }
  return true;
}

/**
 * Puts somebody who has signed in on this device, and switches to them. They get nothing of the last user's.
 *
 * @param {{ id: string, name?: string | null, token: string }} person
 */
export function addPerson(person) {
  const known = people().find(({ id }) => id === person.id);
  const whose = known?.profile ?? (isBlank() ? profile : newProfile());
  if (known?.token && known.token !== person.token) signOut(known.token).catch(() => {});
  if (person.name && !me(whose).name) inProfile(whose, () => receive("settings/name", person.name));
  keep(whose, person);
  switchTo(whose);
}

/** @param {string} token */
export async function signOut(token) {
  await host.revokeKey(token, (await host.myKeys(token)).current);
}

/**
 * Whether a person could sign in again after signing out here.
 *
 * @param {string} token
 */
export async function hasWayBack(token) {
  return (await host.myKeys(token)).keys.filter(({ kind }) => kind !== "link").length > 1;
}

/** @param {string} whose Is taken off the device. */
export function forget(whose) {
  inProfile(whose, clearProfile);
  remember(`people/${whose}`, null);
}

/** Takes this tab's person off the device. The tab is then nobody's. */
export function forgetMe() {
  forget(profile);
  switchTo(newProfile());
}

/** Tells this device apart in a list, and says no more than every request does. */
export function deviceName() {
  const first = (/** @type {string[]} */ names) => names.find((name) => navigator.userAgent.includes(name));
  const system = first(["iPhone", "iPad", "Android", "Windows", "Mac", "CrOS", "Linux"]);
  const browser = first(["Firefox", "Edg", "Chrome", "Safari"]);
  return [system?.replace("CrOS", "Chromebook"), browser?.replace("Edg", "Edge")].filter(Boolean).join(", ");
}

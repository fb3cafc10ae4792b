/** Asking who is playing, on a device that several people use. */
import { host } from "../host/index.js";
import { button, dialog, field, form, menu, submitButton } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/messages.js";
import { changeSettings } from "../lib/settings.js";
import { profile, recall } from "../lib/storage.js";
import {
  forgetMe,
  hasWayBack,
  isBlank,
  labelOf,
  me,
  newProfile,
  people,
  sameName,
  signOut,
  switchTo,
} from "./person.js";
import { currentPath, navigate } from "./router.js";
import { syncNow } from "./sync.js";

/**
 * Opens this page again for somebody who has been chosen.
 *
 * @param {string} whose Their profile.
 */
export function reopenAs(whose) {
  switchTo(whose);
  navigate(currentPath(), { replace: true, state: { chosen: whose } });
}

/** A button for everybody else on this device, and one for somebody new. */
export function otherPeople() {
  const others = people().filter((person) => person.profile !== profile);
  return [
    ...others.map((person) => ({ label: labelOf(person), run: () => reopenAs(person.profile) })),
    ...(isBlank() ? [] : [{ label: t("who.another"), icon: /** @type {const} */ ("plus"), run: askForName }]),
  ];
}

function askForName() {
  const input = h("input", { type: "text", maxlength: 40, required: true, autocomplete: "off" });
  // Whoever has played without a name will need one to find their way back.
  const former = me().name ? null : h("input", { type: "text", maxlength: 40, autocomplete: "off" });
  const add = () => {
    const name = input.value.trim();
    if (former?.value.trim()) changeSettings({ name: former.value.trim() });
    reopenAs(namesake(name)?.profile ?? newProfile(name));
  };
  const fields = [field(t("me.name"), input), former && field(t("who.so-far"), former)];
  dialog(t("who.another"), form("fields", add, ...fields, submitButton(t("me.start"))));
  input.focus();
}

/** @param {string} name */
function namesake(name) {
  return [me(), ...people()].find((person) => name && sameName(person.name, name));
}

/**
 * Switches to whoever goes by a name, and asks if that may be somebody new.
 *
 * @param {string} name
 * @param {boolean} [isAnother] Whether it is known not to be this tab's person.
 * @returns {Promise<boolean>} False if the question was closed.
 */
export async function become(name, isAnother = false) {
  const known = namesake(name)?.profile;
  if (known !== undefined || isAnother) switchTo(known ?? newProfile(name));
  else if (name && !me().name) changeSettings({ name });
  else if (name) {
    return new Promise((answered) => {
      /** @type {(label: string, whose: () => string) => Element} */
      const choice = (label, whose) => {
        const run = () => {
          switchTo(whose());
          answered(true);
          slip.close();
        };
        return button({ label, run });
      };
      const same = choice(t("who.same", { own: me().name, name }), () => profile);
      const another = choice(t("who.new", { name }), () => newProfile(name));
      const slip = dialog(t("who.title"), h("div", { class: "menu" }, another, same));
      slip.addEventListener("close", () => answered(false));
    });
  }
  return true;
}

/** Asks, then signs this tab's person out and takes all that is theirs off the device. */
export async function askToLeaveDevice() {
  const { token } = me();
  const canReturn = token && host.online && (await hasWayBack(token));
  const leave = async () => {
    if (token) await syncNow().then(() => signOut(token));
    forgetMe();
    reopenAs(profile);
  };
  const choices = [{ label: t("me.leave-yes"), run: leave }, { label: t("common.cancel") }];
  const count = recall("library/games", 0);
  const help = [canReturn ? t("me.leave-help") : t("me.leave-last"), count > 0 && t("library.left-behind", { count })];
  menu(t("me.leave"), choices, help.filter(Boolean).join(" "));
}

/** Buttons, fields, dialogs and notices, so that every page looks and behaves alike. */
import { HostError } from "../host/error.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { hasMessage, t } from "./messages.js";

/**
 * @typedef {object} Action
 * @property {string} label
 * @property {() => unknown} [run] A failure is shown as a notice. The button ignores presses until it is done.
 * @property {string} [href] Makes it a link.
 * @property {string} [download] Makes the link save a file of this name.
 * @property {import("./icons.js").IconName} [icon]
 * @property {boolean} [primary]
 * @property {boolean} [disabled]
 * @property {boolean} [pressed] Makes it a switch.
 * @property {boolean} [iconOnly]
 *
 * @typedef {import("./dom.js").Child} Child
 */

/** How a button shows that its work is taking a while. */
const PULSE = { delay: 150, duration: 900, iterations: Infinity };

/** @param {Action} action */
export function button({ label, run, href, download, icon: name, primary, disabled, pressed, iconOnly }) {
  const shared = {
    class: `button${primary ? " primary" : ""}${iconOnly ? " icon-only" : ""}`,
    "data-key": name ?? label,
    "aria-label": iconOnly && label,
    title: iconOnly && label,
  };
  const content = [name && icon(name), !iconOnly && h("span", {}, label)];
  if (href !== undefined) return h("a", { ...shared, href, download }, content);
  // Unlike `disabled`, this lets the button keep the keyboard's focus.
  const state = { "aria-disabled": disabled && "true", "aria-pressed": pressed === undefined ? null : `${pressed}` };
  return h("button", { ...shared, ...state, type: "button", onclick: !disabled && run && guarded(run) }, content);
}

/**
 * Wraps work that a person starts: it runs once at a time, and its failure is shown.
 *
 * @param {() => unknown} work
 */
export function guarded(work) {
  let busy = false;
  /** @param {Event} [event] */
  return async (event) => {
    if (busy) return;
    busy = true;
    const pressed = event instanceof SubmitEvent ? event.submitter : event?.currentTarget;
    const waiting = pressed instanceof Element ? pressed.animate({ opacity: [1, 0.4, 1] }, PULSE) : null;
    try {
      await work();
    } catch (error) {
      toast(explain(error));
    } finally {
      busy = false;
      waiting?.cancel();
    }
  };
}

/**
 * A form that runs `submit` instead of leaving the page.
 *
 * @param {string} className
 * @param {() => unknown} submit
 * @param {...(Child | Child[])} children
 */
export function form(className, submit, ...children) {
  const run = guarded(submit);
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    run(event);
  };
  return h("form", { class: className, onsubmit }, ...children);
}

/** @param {string} label */
export function submitButton(label) {
  return h("button", { class: "button primary", type: "submit" }, label);
}

/**
 * A control with its label.
 *
 * @param {string} label
 * @param {...Child} controls
 */
export function field(label, ...controls) {
  return h("label", { class: "field" }, h("span", {}, label), ...controls);
}

/**
 * @param {[value: string, label: string][]} options
 * @param {string} chosen
 * @param {(value: string) => unknown} change
 * @param {import("./dom.js").Attributes} [attributes]
 */
export function select(options, chosen, change, attributes = {}) {
  const items = options.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
  return h("select", { ...attributes, onchange: (event) => change(event.target.value) }, items);
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} change
 */
export function checkbox(label, checked, change) {
  const box = h("input", {
    type: "checkbox",
    checked,
    "data-key": label,
    onchange: (event) => change(event.target.checked),
  });
  return h("label", { class: "checkbox" }, box, h("span", {}, label));
}

/**
 * Opens a modal slip of paper, which removes itself when closed.
 *
 * @param {string} title
 * @param {...(Child | Child[])} content
 */
export function dialog(title, ...content) {
  const close = button({ label: t("common.close"), icon: "close", iconOnly: true, run: () => slip.close() });
  /** @type {HTMLDialogElement} */
  const slip = h(
    "dialog",
    { "aria-label": title, onclose: () => slip.remove(), onclick: (event) => event.target === slip && slip.close() },
    h("div", { class: "slip" }, h("div", { class: "slip-head" }, h("h2", {}, title), close), ...content),
  );
  document.body.append(slip);
  slip.showModal();
  return slip;
}

/**
 * A dialog of actions, which closes as one is chosen.
 *
 * @param {string} title
 * @param {(Action | false | null | undefined)[]} actions
 * @param {string} [text]
 */
export function menu(title, actions, text) {
  const buttons = actions.flatMap((action) => (action ? [button(action)] : []));
  const list = h("div", { class: "menu" }, buttons);
  const slip = dialog(title, text && h("p", {}, text), list);
  list.addEventListener("click", (event) => event.target !== list && slip.close(), { capture: true });
}

/**
 * Shows a remark for a few seconds.
 *
 * @param {string} text
 */
export function toast(text) {
  const note = h("p", { class: "toast", role: "alert" }, text);
  document.querySelector(".toast")?.remove();
  // An open dialog would hide anything outside it.
  (document.querySelector("dialog[open]") ?? document.querySelector("main"))?.append(note);
  setTimeout(() => note.remove(), 6000);
}

/**
 * What to tell a person about a failure.
 *
 * @param {unknown} error
 */
export function explain(error) {
  if (!(error instanceof HostError)) {
    console.error(error);
    return t("error.unexpected");
  }
  return hasMessage(`error.${error.code}`) ? t(`error.${error.code}`, { detail: error.message }) : error.message;
}

/** Buttons, fields, dialogs and notices, so that every page looks and behaves alike. */
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { explain, t } from "./messages.js";
import { meaningOf } from "./taps.js";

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
 * @import { Child } from "./dom.js"
 */

/** How a button shows that its work is taking a while. */
const PULSE = { delay: 150, duration: 900, iterations: Infinity };
const REMARK_MS = 6000;
const UNDO_MS = 15_000;
const MOST_REMARKS = 3;

/** The buttons whose work is under way, by meaning and place, since a redraw may have replaced them. */
const working = new Set();

/** @param {Action} action */
export function button({ label, run, href, download, icon: name, primary, disabled, pressed, iconOnly }) {
  const shared = {
    class: `button${primary ? " primary" : ""}${iconOnly ? " icon-only" : name ? " with-icon" : ""}`,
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
    const pressed = event instanceof SubmitEvent ? event.submitter : event?.currentTarget;
    const place =
      pressed instanceof HTMLButtonElement && `${meaningOf(pressed)} ${pressed.offsetLeft} ${pressed.offsetTop}`;
    if (busy || working.has(place)) return;
    busy = true;
    if (place) working.add(place);
    const waiting = pressed instanceof Element ? pressed.animate({ opacity: [1, 0.4, 1] }, PULSE) : null;
    try {
      await work();
    } catch (error) {
      toast(explain(error));
    } finally {
      busy = false;
      working.delete(place);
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
 * @param {string} label
 * @param {...Child} controls
 */
export function field(label, ...controls) {
  return h("label", { class: "field" }, h("span", {}, label), ...controls);
}

/**
 * @param {string[][]} options Each value with its label.
 * @param {string} chosen
 * @param {(value: string) => unknown} [change]
 * @param {import("./dom.js").Attributes} [attributes]
 */
export function select(options, chosen, change, attributes = {}) {
  const items = options.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
  return h("select", { ...attributes, onchange: (event) => change?.(event.target.value) }, items);
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} change If it fails, that is shown and the box goes back to how it was.
 */
export function checkbox(label, checked, change) {
  let saving = false;
  const save = async () => {
    saving = true;
    try {
      await change(box.checked);
    } catch (error) {
      box.checked = !box.checked;
      throw error;
    } finally {
      saving = false;
    }
  };
  const box = h("input", {
    type: "checkbox",
    checked,
    "data-key": label,
    onclick: (event) => saving && event.preventDefault(),
    onchange: guarded(save),
  });
  return h("label", { class: "checkbox" }, box, h("span", {}, label));
}

/**
 * The top of a page.
 *
 * @param {string} title
 * @param {string} lead
 */
export function hero(title, lead) {
  return h("div", { class: "hero" }, h("h1", {}, title), h("p", {}, lead));
}

/**
 * @param {string} className
 * @param {string[]} titles Of its columns.
 * @param {Element[]} rows
 */
export function table(className, titles, rows) {
  const heads = titles.map((title) => h("th", { scope: "col" }, title));
  return h("table", { class: className }, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, rows));
}

/**
 * Opens a modal slip of paper, which removes itself when closed.
 *
 * @param {string} title
 * @param {...(Child | Child[])} content
 */
export function dialog(title, ...content) {
  const close = button({ label: t("common.close"), icon: "close", iconOnly: true, run: () => slip.close() });
  const onclose = () => {
    placeToast(slip.querySelector(".toast"));
    slip.remove();
  };
  /** @type {HTMLDialogElement} */
  const slip = h(
    "dialog",
    { "aria-label": title, onclose, onclick: (event) => event.target === slip && slip.close() },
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
  const buttons = actions.map((action) => action && button(action));
  const list = h("div", { class: "menu" }, buttons);
  const slip = dialog(title, text && h("p", {}, text), list);
  list.addEventListener("click", (event) => event.target !== list && slip.close(), { capture: true });
  return slip;
}

/**
 * Shows a remark for a few seconds. One that can be undone stays longer, and the next does not push it out.
 *
 * @param {string} text
 * @param {object} [options]
 * @param {() => unknown} [options.undo] Adds an Undo button.
 * @param {AbortSignal} [options.signal] Takes the remark away, for an Undo that works only on its own page.
 */
export function toast(text, { undo, signal } = {}) {
  const slip = document.querySelector(".toast") ?? h("div", { class: "toast", role: "alert" });
  const remove = () => {
    remark.remove();
    if (slip.childElementCount === 0) slip.remove();
  };
  const run = async () => {
    await undo?.();
    remove();
  };
  const remark = h("p", {}, h("span", {}, text), undo && button({ label: t("game.undo"), run }));
  for (const older of [...slip.children]) if (!older.querySelector("button")) older.remove();
  if (slip.childElementCount >= MOST_REMARKS) slip.firstChild?.remove();
  slip.append(remark);
  placeToast(slip);
  setTimeout(remove, undo ? UNDO_MS : REMARK_MS);
  signal?.addEventListener("abort", remove);
}

/**
 * An open dialog would hide anything outside it.
 *
 * @param {Element | null} slip
 */
function placeToast(slip) {
  const holder = document.querySelector("dialog[open]") ?? document.querySelector("main");
  if (slip && slip.parentElement !== holder) holder?.append(slip);
}

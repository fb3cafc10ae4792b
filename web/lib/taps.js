/**
 * The app's one rule against double taps: a tap counts only for a control that was there, with the same meaning,
 * when the finger last came down on that spot, or that has been in sight long enough to be read.
 */

const CONTROLS = "a[href], button, input, select, textarea, label, summary, .surface";
/** How far apart the two taps of a pair can land, in pixels. */
const SLIP = 24;
/** The longest pause within a double tap. */
const PAIR_MS = 450;
/** How long a control that arrives late, after an answer from the host, is in sight before it takes a tap. */
const READING_MS = 300;
/** By then the finger has moved on. */
const WATCHED_MS = 2000;

/** The spot of the latest tap, and what stood round it then. */
class Spot {
  #press;
  #before;
  /** The meanings that have turned up here since. */
  #arrived = new Set();
  #deafUntil = 0;
  #timer = 0;
  #observer = new MutationObserver(() => this.#holdNewcomers());

  /** @param {PointerEvent} press */
  constructor(press) {
    this.#press = press;
    const controls = [controlOf(press), ...this.#controlsNear()];
    this.#before = controls.map((control) => ({ meaning: meaningOf(control), box: control.getBoundingClientRect() }));
  }

  /** @param {PointerEvent} lift */
  lifted(lift) {
    this.#deafUntil = Math.max(this.#deafUntil, lift.timeStamp + PAIR_MS);
    this.#holdNewcomers();
    this.#observer.observe(document.body, { childList: true, subtree: true, attributeFilter: ["open", "hidden"] });
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.forget(), WATCHED_MS);
  }

  forget() {
    this.#observer.disconnect();
  }

  /** @param {PointerEvent} press */
  isSlip(press) {
    const near = Math.hypot(press.clientX - this.#press.clientX, press.clientY - this.#press.clientY) <= SLIP;
    return near && press.timeStamp < this.#deafUntil && !this.#wasThere(controlOf(press));
  }

  /** @param {Element} control */
  #wasThere(control) {
    const wanted = meaningOf(control);
    return this.#before.some(({ meaning, box }) => meaning === wanted && this.#isNear(box));
  }

  #controlsNear() {
    const uppermost = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
    return [...uppermost.querySelectorAll(CONTROLS)].filter((control) => this.#isNear(control.getBoundingClientRect()));
  }

  /** @param {DOMRect} box */
  #isNear({ left, right, top, bottom, width }) {
    const { clientX: x, clientY: y } = this.#press;
    return width > 0 && Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom)) <= SLIP;
  }

  /** A control that would not take a tap does not light up under one either. */
  #holdNewcomers() {
    const now = performance.now();
    for (const control of this.#controlsNear().filter((control) => !this.#wasThere(control))) {
      const meaning = meaningOf(control);
      if (!this.#arrived.has(meaning)) this.#deafUntil = Math.max(this.#deafUntil, now + READING_MS);
      this.#arrived.add(meaning);
      if (now < this.#deafUntil && !control.matches(".surface")) hold(control, this.#deafUntil - now);
    }
  }
}

/**
 * Lets taps pass a control by for a moment.
 *
 * @param {Element} control
 * @param {number} [milliseconds]
 */
export function hold(control, milliseconds = READING_MS) {
  control.animate({ pointerEvents: ["none", "none"] }, milliseconds);
}

/**
 * What a control stands for. A button keeps its meaning when it is drawn afresh.
 *
 * @param {Element} control
 */
export function meaningOf(control) {
  if (!control.matches("a, button")) return control;
  const marks = ["aria-label", "aria-disabled", "href"].map((name) => control.getAttribute(name));
  return JSON.stringify([control.textContent, control.closest("dialog")?.getAttribute("aria-label"), ...marks]);
}

/** @param {Event} event */
function controlOf(event) {
  const target = /** @type {Element} */ (event.target);
  return target.closest(CONTROLS) ?? target.closest("svg") ?? target;
}

export function guardTaps() {
  /** @type {Spot | undefined} */
  let spot;
  /** Whether the latest press is the second half of a double tap. */
  let slipped = false;
  /** @type {Element[]} A page that has been left stays in sight until the next one is ready. */
  let left = [];

  /** @type {<Name extends keyof WindowEventMap>(name: Name, listener: (event: WindowEventMap[Name]) => void) => void} */
  const first = (name, listener) => addEventListener(name, listener, { capture: true });
  /** @param {Event} event */
  const isLate = ({ target }) => left.some((part) => target instanceof Node && part.contains(target));
  /** @param {Event} event */
  const swallow = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };

  addEventListener("quadrille-page", () => {
    left = [...document.querySelectorAll("main > :not(.toast)")];
  });
  first("pointerdown", (press) => {
    slipped = spot?.isSlip(press) ?? false;
    if (slipped || isLate(press)) return swallow(press);
    spot?.forget();
    spot = new Spot(press);
  });
  // A slip starts the wait again, so that a finger drumming on Back never gets through to Undo.
  first("pointerup", (lift) => spot?.lifted(lift));
  first("mousedown", (press) => slipped && swallow(press));
  // A click that a key or a screen reader makes has no count of presses.
  first("click", (click) => ((slipped && click.detail > 0) || isLate(click)) && swallow(click));
  first("submit", (submit) => isLate(submit) && swallow(submit));
}

/**
 * Builds elements. Text is only ever added as text nodes, so names cannot become markup.
 *
 * @typedef {Node | string | null | undefined | false} Child
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes
 *   A function under `onclick` and the like is a listener. `false`, `null` and `undefined` leave the attribute out.
 */

/** @type {(path: string) => string} */
let addressOf = (path) => path;

/**
 * For an app whose pages are not where a relative link would put them, which a new tab would find out.
 *
 * @param {typeof addressOf} address
 */
export function redirectLinks(address) {
  addressOf = address;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 */
export function h(tag, attributes = {}, ...children) {
  const { href } = attributes;
  const toPage = tag === "a" && typeof href === "string" && !/^(\w+:|#)/.test(href);
  return build(document.createElement(tag), toPage ? { ...attributes, href: addressOf(href) } : attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replaces an element's children. If that removes the focused control, its successor of the same
 * `data-key` gets the focus, so that keyboards and screen readers keep their place.
 *
 * @param {Element} parent
 * @param {...(Child | Child[])} children
 */
export function fill(parent, ...children) {
  const key = parent.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  parent.replaceChildren(...shown(children));
  const successor = key && parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
}

/**
 * Like {@link fill}, but leaves the elements alone if they would look the same, so that a press
 * which spans a redraw still counts and a screen reader hears nothing twice. Listeners must not
 * depend on anything that the markup does not show.
 *
 * @param {Element} parent
 * @param {...(Child | Child[])} children
 */
export function refresh(parent, ...children) {
  const next = h("div", {}, ...children);
  if (next.innerHTML !== parent.innerHTML) fill(parent, [...next.childNodes]);
}

/**
 * @template {Element} Built
 * @param {Built} element
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  element.append(...shown(children));
  return element;
}

/** @param {(Child | Child[])[]} children */
function shown(children) {
  return children.flat().flatMap((child) => child || []);
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

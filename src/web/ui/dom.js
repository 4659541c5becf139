// Builds elements. Strings always become text nodes, so nothing a user wrote can turn into markup.

/**
 * @typedef {Node | string | false | null | undefined} Child Anything but a node or text is left out.
 * @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes
 *   Functions, named like `onclick`, become listeners.
 */

/** @type {(children: Child[]) => (Node | string)[]} */
const present = (children) => children.flatMap((child) => child || []);

/**
 * @template {Element} Built
 * @param {Built} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...present(children));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replaces the children only if they would look different, which keeps the focus and running animations.
 * Listeners are not compared, so they must not close over anything that changes.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function refill(parent, ...children) {
  const fresh = build(/** @type {Element} */ (parent.cloneNode()), {}, children);
  if (!fresh.isEqualNode(parent)) parent.replaceChildren(...fresh.childNodes);
}

/** @type {(...names: (string | false | null | undefined)[]) => string} */
export const classes = (...names) => names.filter(Boolean).join(" ");

/** @type {(label: string, onclick: () => unknown, attributes?: Attributes) => HTMLButtonElement} */
export const button = (label, onclick, attributes) => html("button", { type: "button", onclick, ...attributes }, label);

/** @type {(...children: Child[]) => HTMLElement} */
export const row = (...children) => html("div", { class: "row" }, ...children);

/**
 * @param {number} periodMs
 * @param {() => unknown} action
 * @param {AbortSignal} signal
 */
export function repeatUntilAborted(periodMs, action, signal) {
  if (signal.aborted) return;
  const timer = setInterval(action, periodMs);
  signal.addEventListener("abort", () => clearInterval(timer));
}

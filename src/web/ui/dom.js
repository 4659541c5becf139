// A page is a function from its state to sketches of elements. `render` changes only what differs from the last sketch,
// so focus, scrolling and animations stay as they are. Strings always become text, never markup.

/**
 * @typedef {{tag: string, namespace: string, attributes: Attributes, children: Child[]}} Sketch
 * @typedef {Sketch | string | false | null | undefined | Children} Child What is neither a sketch nor text is left out.
 * @typedef {Child[]} Children
 * @typedef {Record<string, string | number | boolean | null | undefined | ((...values: any[]) => unknown)>} Attributes
 *   Functions named like `onclick` are listeners, and `--names` are CSS variables. `key` tells an element from its
 *   siblings, and `whenDrawn(element, isNew)` runs once it is on the page.
 * @typedef {{sketch: Sketch | string, node: any, children: Map<string, Drawn>}} Drawn
 */

/** Once a user has touched a field, these attributes no longer show. */
const PROPERTIES = new Set(["value", "checked", "selected"]);

/** @type {(namespace: string) => (tag: string, attributes?: Attributes, ...children: Child[]) => Sketch} */
const sketcher =
  (namespace) =>
  (tag, attributes = {}, ...children) => ({ tag, namespace, attributes, children });

export const html = sketcher("http://www.w3.org/1999/xhtml");
export const svg = sketcher("http://www.w3.org/2000/svg");

/** @type {(...names: (string | false | null | undefined)[]) => string} */
export const classes = (...names) => names.filter(Boolean).join(" ");

/** @type {(label: Child, onclick: () => unknown, attributes?: Attributes) => Sketch} */
export const button = (label, onclick, attributes) => html("button", { type: "button", onclick, ...attributes }, label);

/** @type {(label: Child, href: string, kind?: string) => Sketch} */
export const linkButton = (label, href, kind) => html("a", { class: classes("button", kind), href }, label);

/** @type {(...children: Child[]) => Sketch} */
export const row = (...children) => html("div", { class: "row" }, ...children);

/** @type {(name: string, title: Child, ...children: Child[]) => Sketch} */
export const card = (name, title, ...children) =>
  html("section", { class: classes("card", name) }, title && html("h2", {}, title), ...children);

/**
 * Gives the same sketch for as long as its arguments stay the same, which `render` then skips.
 * @template {unknown[]} Arguments
 * @template Result
 * @param {(...values: Arguments) => Result} draw
 * @returns {(...values: Arguments) => Result}
 */
export function memo(draw) {
  /** @type {{values: Arguments, result: Result} | undefined} */
  let last;
  return (...values) => {
    if (!last || values.some((value, index) => value !== last?.values[index]))
      last = { values, result: draw(...values) };
    return last.result;
  };
}

/**
 * A child with no key is known by its place, which those that are left out before it do not change.
 * @param {Child[]} children
 * @returns {Generator<[string, Sketch | string]>}
 */
function* keyed(children, prefix = "") {
  for (const [index, child] of children.entries()) {
    if (Array.isArray(child)) yield* keyed(child, `${prefix}${index}.`);
    else if (!child) continue;
    else if (typeof child === "string") yield [`${prefix}${index}`, child];
    else yield [`${prefix}${child.attributes.key ?? index}<${child.tag}`, child];
  }
}

/** Keeps an element's children like the sketches that it is given. */
export class Renderer {
  /** @type {Map<string, Drawn>} */
  #drawn = new Map();
  /** @type {(() => unknown)[]} */
  #hooks = [];
  #root;
  #afterEvent;

  /**
   * @param {Element} root
   * @param {() => void} afterEvent Runs after every listener.
   */
  constructor(root, afterEvent) {
    this.#root = root;
    this.#afterEvent = afterEvent;
  }

  /** @param {Child[]} children */
  render(children) {
    this.#drawn = this.#fill(this.#root, this.#drawn, children);
    for (const hook of this.#hooks.splice(0)) hook();
  }

  /** @type {(parent: Element, before: Map<string, Drawn>, children: Child[]) => Map<string, Drawn>} */
  #fill(parent, before, children) {
    const after = new Map([...keyed(children)].map(([key, sketch]) => [key, this.#draw(sketch, before.get(key))]));
    for (const [key, { node }] of before) if (!after.has(key)) node.remove();
    let next = parent.firstChild;
    for (const { node } of after.values()) {
      if (node === next) next = node.nextSibling;
      else parent.insertBefore(node, next);
    }
    return after;
  }

  /** @type {(sketch: Sketch | string, before?: Drawn) => Drawn} */
  #draw(sketch, before) {
    if (sketch === before?.sketch) return before;
    if (typeof sketch === "string") {
      return { sketch, node: Object.assign(before?.node ?? new Text(), { data: sketch }), children: new Map() };
    }
    const node = before?.node ?? document.createElementNS(sketch.namespace, sketch.tag);
    const old = typeof before?.sketch === "object" ? before.sketch.attributes : {};
    const { attributes } = sketch;
    for (const name of Object.keys({ ...old, ...attributes })) {
      if (attributes[name] !== old[name]) this.#set(node, name, attributes[name]);
    }
    const { whenDrawn } = attributes;
    if (typeof whenDrawn === "function") this.#hooks.push(() => whenDrawn(node, !before));
    return { sketch, node, children: this.#fill(node, before?.children ?? new Map(), sketch.children) };
  }

  /** @type {(element: any, name: string, value: Attributes[string]) => void} */
  #set(element, name, value) {
    if (name === "key" || name === "whenDrawn") return;
    if (name.startsWith("on")) {
      const listener = typeof value === "function" ? value : undefined;
      element[name] = listener && ((/** @type {Event} */ event) => (listener(event), this.#afterEvent()));
    } else if (PROPERTIES.has(name)) {
      if (element[name] !== value) element[name] = value ?? "";
    } else if (name.startsWith("--")) element.style.setProperty(name, value ?? "");
    else if (value === undefined || value === null || value === false) element.removeAttribute(name);
    else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
}

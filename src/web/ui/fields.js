/** @import { Attributes, Child } from "./dom.js" */
import { recall, remember } from "../storage.js";
import { say } from "../text/language.js";
import { button, html } from "./dom.js";
import { attempt } from "./notice.js";

/** @type {(label: string, control: HTMLElement) => HTMLElement} */
export const field = (label, control) => html("label", { class: "field" }, html("span", {}, label), control);

/**
 * @param {[value: unknown, label: string][]} choices
 * @param {unknown} [chosen]
 * @param {Attributes} [attributes]
 */
export function select(choices, chosen, attributes) {
  const options = choices.map(([value, label]) =>
    html("option", { value: String(value), selected: value === chosen }, label),
  );
  return html("select", attributes, ...options);
}

/**
 * @param {"checkbox" | "radio"} type
 * @param {Attributes} attributes
 * @param {Child[]} label
 */
export function tickBox(type, attributes, ...label) {
  const input = html("input", { type, ...attributes });
  return { input, element: html("label", { class: type }, input, ...label) };
}

/**
 * A form that runs `action` in place of loading a page, one run at a time, and reports its failure.
 * @param {Attributes} attributes
 * @param {() => Promise<unknown>} action
 * @param {Child[]} children
 */
export function form(attributes, action, ...children) {
  const element = html("form", attributes, ...children);
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    await attempt(action);
    element.ariaBusy = null;
  });
  return element;
}

/** @type {(value: string) => HTMLInputElement} */
export const copyableText = (value) =>
  html("input", { readonly: true, value, onfocus: ({ target }) => target.select() });

export function nameField() {
  const input = html("input", { maxlength: 64, autocomplete: "nickname", value: recall("name") });
  input.addEventListener("input", () => remember("name", input.value.trim()));
  return field(say.yourName, input);
}

/**
 * @param {string} label
 * @param {(file: File) => Promise<unknown>} open
 * @param {string} [accept]
 */
export function fileButton(label, open, accept) {
  const input = html("input", { type: "file", accept, hidden: true });
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    if (file) await attempt(() => open(file));
    // Or choosing the same file again would do nothing.
    input.value = "";
  });
  const opener = button(label, () => input.click());
  return html("span", {}, opener, input);
}

/** @import { Attributes, Child, Sketch } from "./dom.js" */
import { isRunning, run } from "./commands.js";
import { html } from "./dom.js";

/** @type {(label: string, control: Sketch) => Sketch} */
export const field = (label, control) =>
  html("label", { class: "field", key: label }, html("span", {}, label), control);

/**
 * Edits `values[name]`, as text.
 * @template {string} Name
 * @param {string} label
 * @param {Record<NoInfer<Name>, string>} values
 * @param {Name} name
 * @param {Attributes} [attributes] With `rows`, it has several lines.
 */
export function textField(label, values, name, attributes = {}) {
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => (values[name] = target.value);
  return field(label, html(attributes.rows ? "textarea" : "input", { value: values[name], oninput, ...attributes }));
}

/**
 * @template Value
 * @param {[value: Value, label: string][]} choices
 * @param {NoInfer<Value> | undefined} chosen
 * @param {(value: Value) => unknown} choose
 * @param {Attributes} [attributes]
 */
export function select(choices, chosen, choose, attributes) {
  const options = choices.map(([value, label]) =>
    html("option", { key: String(value), value: String(value), selected: value === chosen }, label),
  );
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => choose(choices[target.selectedIndex][0]);
  return html("select", { onchange, ...attributes }, options);
}

/** @type {(label: string, checked: boolean, set: (checked: boolean) => unknown) => Sketch} */
export function checkbox(label, checked, set) {
  const input = html("input", { type: "checkbox", checked, onchange: ({ target }) => set(target.checked) });
  return html("label", { class: "checkbox", key: label }, input, label);
}

/**
 * @template {string} Value
 * @param {string} name Also its class.
 * @param {string} label
 * @param {[value: Value, content: Child][]} choices
 * @param {NoInfer<Value> | undefined} chosen
 * @param {(value: Value) => unknown} choose
 */
export function radios(name, label, choices, chosen, choose) {
  const boxes = choices.map(([value, content]) => {
    const attributes = { type: "radio", name, value, checked: value === chosen, onchange: () => choose(value) };
    return html("label", { class: "radio", key: value }, html("input", attributes), content);
  });
  return html("div", { class: name, role: "radiogroup", "aria-label": label }, boxes);
}

/** @type {(...children: Child[]) => Sketch} */
export const fields = (...children) => html("div", { class: "fields" }, ...children);

/** @type {(label: string, value: string) => Sketch} */
export const copyableText = (label, value) =>
  field(label, html("input", { readonly: true, value, onfocus: ({ target }) => target.select() }));

/** @type {(label: string, open: (file: File) => Promise<unknown>, accept?: string) => Sketch} */
export function fileButton(label, open, accept) {
  const onchange = async (/** @type {{target: HTMLInputElement}} */ { target }) => {
    const file = target.files?.[0];
    if (file) await run(label, () => open(file));
    // Or choosing the same file again would do nothing.
    target.value = "";
  };
  const input = html("input", { type: "file", class: "unseen", accept, onchange });
  return html("label", { class: "button", "aria-busy": isRunning(label) }, input, label);
}

// The one path of everything that a user asks for: one of each at a time, shown as pending, and its failure explained.

/** @import { Attributes, Child, Sketch } from "./dom.js" */
import { html } from "./dom.js";
import { dismissFailure, report } from "./notice.js";
import { redraw } from "./screen.js";

const running = new Set();

/** @type {(name: string) => boolean} */
export const isRunning = (name) => running.has(name);

/** @type {(name: string, action: () => unknown) => Promise<void>} Does nothing while one of that name is running. */
export async function run(name, action) {
  if (running.has(name)) return;
  running.add(name);
  dismissFailure();
  redraw();
  try {
    await action();
  } catch (error) {
    report(error);
  } finally {
    running.delete(name);
    redraw();
  }
}

/** @type {(click: MouseEvent) => boolean} A quick server has answered the first half of a double click by the second. */
const isRepeat = ({ detail }) => detail > 1;

/**
 * @param {string} label
 * @param {() => unknown} action
 * @param {Attributes & {name?: string}} options Commands that exclude each other share a `name`.
 */
export function command(label, action, { name = label, ...attributes } = {}) {
  const onclick = (/** @type {MouseEvent} */ click) => isRepeat(click) || run(name, action);
  return html("button", { type: "button", key: label, "aria-busy": isRunning(name), onclick, ...attributes }, label);
}

/** @type {(name: string, action: () => unknown, ...children: Child[]) => Sketch} `name` is also its class. */
export function form(name, action, ...children) {
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    run(name, action);
  };
  return html("form", { class: name, "aria-busy": isRunning(name), onsubmit }, ...children);
}

/** @type {(label: string, kind?: string) => Sketch} */
export function submit(label, kind = "primary") {
  const onclick = (/** @type {MouseEvent} */ click) => isRepeat(click) && click.preventDefault();
  return html("button", { class: kind, onclick }, label);
}

// The whole screen is drawn again whenever anything changes: after each listener, and at each call of `redraw`.

/** @import { Child } from "./dom.js" */
import { Renderer } from "./dom.js";

let paint = () => {};
let isDue = false;
let alarm = { at: Infinity, timer: 0 };

/** @type {(root: Element, draw: () => Child[]) => void} */
export function mount(root, draw) {
  const renderer = new Renderer(root, redraw);
  paint = () => renderer.render(draw());
  redraw();
}

export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    clearTimeout(alarm.timer);
    alarm = { at: Infinity, timer: 0 };
    paint();
  });
}

/** @param {number} ms For whatever draws the time. Once that is off the screen, nothing asks again. */
export function redrawIn(ms) {
  const at = performance.now() + ms;
  if (at >= alarm.at) return;
  clearTimeout(alarm.timer);
  alarm = { at, timer: setTimeout(redraw, ms) };
}

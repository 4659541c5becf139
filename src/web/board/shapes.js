// Small SVG shapes, centred on the origin. The stylesheets paint them by class.

/** @import { Child, Sketch } from "../ui/dom.js" */
/** @import { Place } from "./projection.js" */
import { svg } from "../ui/dom.js";

/** @type {(place: Place, ...children: Child[]) => Sketch} */
export const placed = ({ x, y }, ...children) => svg("g", { transform: `translate(${x} ${y})` }, ...children);

/** @type {(name: string, radius: number) => Sketch} */
export const circle = (name, radius) => svg("circle", { class: name, r: radius });

/** @type {(name: string, width: number, height: number) => Sketch} */
export const slab = (name, width, height) =>
  svg("rect", { class: name, x: -width / 2, y: -height / 2, width, height, rx: 6 });

/** @type {(name: string, text: string) => Sketch} */
export const words = (name, text) => svg("text", { class: name, dy: "0.36em" }, text);

/** @type {(name: string, course: string) => Sketch} */
export const path = (name, course) => svg("path", { class: name, d: course });

export const cross = () => path("", "M-10 -10L10 10M10 -10L-10 10");

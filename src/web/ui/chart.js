/** @import { Sketch } from "./dom.js" */
import { svg } from "./dom.js";

const [WIDTH, HEIGHT, INSET] = [300, 100, 6];

/**
 * Values in order, as a line over a filled area.
 * @param {object} chart
 * @param {string} chart.label
 * @param {number[]} chart.values At least two.
 * @param {[low: number, high: number]} chart.range
 * @param {Map<number, string>} [chart.dots] A class, by index.
 * @param {number} [chart.cursor]
 * @param {(index: number) => unknown} [chart.onPick]
 * @returns {Sketch}
 */
export function drawChart({ label, values, range: [low, high], dots = new Map(), cursor, onPick }) {
  const step = (WIDTH - 2 * INSET) / (values.length - 1);
  /** @type {(index: number) => number} */
  const x = (index) => INSET + index * step;
  /** @type {(index: number) => number} */
  const y = (index) => INSET + ((high - values[index]) / (high - low)) * (HEIGHT - 2 * INSET);
  const course = values.map((_, index) => `${x(index).toFixed(1)} ${y(index).toFixed(1)}`).join("L");
  /** @param {MouseEvent & {currentTarget: Element}} click */
  const onclick = ({ clientX, currentTarget }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    const index = Math.round((((clientX - left) / width) * WIDTH - INSET) / step);
    onPick?.(Math.max(0, Math.min(index, values.length - 1)));
  };
  return svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label, onclick },
    svg("path", { class: "area", d: `M${INSET} ${HEIGHT}L${course}V${HEIGHT}Z` }),
    svg("path", { class: "middle", d: `M0 ${HEIGHT / 2}H${WIDTH}` }),
    svg("path", { class: "course", d: `M${course}` }),
    cursor !== undefined && svg("path", { class: "now", d: `M${x(cursor)} 0V${HEIGHT}` }),
    [...dots].map(([index, name]) => svg("circle", { class: name, cx: x(index), cy: y(index), r: 3.5 })),
  );
}

// The empty board, drawn from the server's geometry.

/** @import { Line, Spot } from "../api/types.js" */
/** @import { Kit } from "../games/kits.js" */
/** @import { Projection } from "./projection.js" */
/** @import { Sketch } from "../ui/dom.js" */
import { svg } from "../ui/dom.js";
import { circle, path, placed, words } from "./shapes.js";

/** @type {(kit: Kit, projection: Projection) => Sketch} */
export function drawGround(kit, projection) {
  const { lines, points, labels } = projection.geometry;
  /** @param {string} kind */
  const courses = (kind) => lines.flatMap((line) => (line.kind === kind ? course(projection, line) : [])).join("");
  return svg(
    "g",
    { "aria-hidden": "true" },
    ...kit.drawBacking(projection),
    path("plain", courses("plain")),
    path("road", courses("road")),
    path("rail", courses("rail")),
    path("sleepers", courses("rail")),
    ...points.map((spot) => drawSpot(kit, projection, spot)),
    ...labels.map((label) => placed(projection.project(label), words("river", label.text))),
    ...drawCoordinates(projection),
  );
}

/** @type {(projection: Projection, line: Line) => string} */
function course(projection, line) {
  const [from, to] = [projection.place(line.from), projection.place(line.to)];
  const bend = line.bend && projection.project({ x: line.bend[0], y: line.bend[1] });
  return `M${from.x} ${from.y}${bend ? `Q${bend.x} ${bend.y} ` : "L"}${to.x} ${to.y}`;
}

/** @type {(projection: Projection, name: string, spots: Spot[], padding: number) => Sketch} */
export function boxAround(projection, name, spots, padding) {
  const places = spots.map((spot) => projection.place(spot.id));
  const [xs, ys] = [places.map(({ x }) => x), places.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs) - padding, Math.min(...ys) - padding];
  const [width, height] = [Math.max(...xs) + padding - x, Math.max(...ys) + padding - y];
  return svg("rect", { class: name, x, y, width, height, rx: padding / 3 });
}

/** @type {(kit: Kit, projection: Projection, spot: Spot) => Sketch | false} */
function drawSpot(kit, projection, spot) {
  const shapes = spot.kind === "star" ? [circle("star", 5.5)] : (kit.drawSpot?.(projection, spot) ?? []);
  return shapes.length > 0 && placed(projection.place(spot.id), ...shapes);
}

/** @param {Projection} projection */
function drawCoordinates({ places, isSideways, height }) {
  const [columns, rows] = [new Map(), new Map()];
  for (const [point, { x, y }] of places) {
    const [letter, number] = [point[0], point.slice(1)];
    columns.set(x, isSideways ? number : letter);
    rows.set(y, isSideways ? letter : number);
  }
  return [
    ...[...columns].map(([x, name]) => placed({ x, y: height - 14 }, words("coordinate", name))),
    ...[...rows].map(([y, name]) => placed({ x: 13, y }, words("coordinate", name))),
  ];
}

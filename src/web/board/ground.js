// The empty board, drawn from the server's geometry.

/** @import { Line, Spot } from "../api/types.js" */
/** @import { Projection } from "./projection.js" */
import { svg } from "../ui/dom.js";
import { UNIT } from "./projection.js";
import { circle, path, placed, slab, words } from "./shapes.js";

/** @param {Projection} projection */
export function drawGround(projection) {
  const { lines, points, labels } = projection.geometry;
  /** @param {string} kind */
  const courses = (kind) => lines.flatMap((line) => (line.kind === kind ? course(projection, line) : [])).join("");
  return svg(
    "g",
    { "aria-hidden": "true" },
    ...drawHomes(projection),
    drawFrame(projection),
    path("plain", courses("plain")),
    path("road", courses("road")),
    path("rail", courses("rail")),
    path("sleepers", courses("rail")),
    ...points.map((spot) => drawSpot(projection, spot)),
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

/** @type {(projection: Projection, name: string, spots: Spot[], padding: number) => SVGElement} */
function boxAround(projection, name, spots, padding) {
  const places = spots.map((spot) => projection.place(spot.id));
  const [xs, ys] = [places.map(({ x }) => x), places.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs) - padding, Math.min(...ys) - padding];
  const [width, height] = [Math.max(...xs) + padding - x, Math.max(...ys) + padding - y];
  return svg("rect", { class: name, x, y, width, height, rx: padding / 3 });
}

/** @param {Projection} projection */
function drawFrame(projection) {
  const { points, piece_shape: shape } = projection.geometry;
  return shape !== "tile" && boxAround(projection, "frame", points, shape === "disc" ? 6 : 0);
}

/** @param {Projection} projection */
function drawHomes(projection) {
  const { points } = projection.geometry;
  return [...new Set(points.flatMap((spot) => spot.home ?? []))].map((seat) => {
    const spots = points.filter((spot) => spot.home === seat);
    return boxAround(projection, `home seat-${seat}`, spots, UNIT / 2 + 1);
  });
}

/** @type {(projection: Projection, spot: Spot) => SVGElement | undefined} */
function drawSpot(projection, spot) {
  const place = projection.place(spot.id);
  switch (spot.kind) {
    case "star":
      return placed(place, circle("star", 5.5));
    case "cross":
      return placed(place, path("ticks", ticks(place.x > UNIT, place.x < projection.width - UNIT)));
    case "post":
      return placed(place, slab("station", 36, 26));
    case "centre":
      return placed(place, slab("station", 34, 34), circle("station hub", 9));
    case "camp":
      return placed(place, circle("station camp", 23), words("legend", "行营"));
    case "headquarters":
      return placed(place, slab("station headquarters", 55, 52), words("legend", "大本营"));
  }
}

/** @type {(left: boolean, right: boolean) => string} The corners round a cannon's or a pawn's point. */
function ticks(left, right) {
  const sides = [left ? -1 : [], right ? 1 : []].flat();
  return sides.flatMap((x) => [-1, 1].map((y) => `M${13 * x} ${5 * y}H${5 * x}V${13 * y}`)).join("");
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

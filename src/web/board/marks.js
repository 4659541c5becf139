// What is drawn over the pieces: the last move, targets, warnings and advice.

/** @import { Game, Piece } from "../api/types.js" */
/** @import { Projection } from "./projection.js" */
import { svg } from "../ui/dom.js";
import { drawPiece, outline } from "./pieces.js";
import { circle, path, placed, words } from "./shapes.js";

/**
 * @typedef {{kind: "last" | "origin" | "selected" | "target" | "capture" | "removable" | "check" | "forbidden"
 *   | "battle" | "hint", point: string}
 *   | {kind: "heat", point: string, strength: number, rank?: number}
 *   | {kind: "ghost", point: string, piece: Piece}} PointMark
 * @typedef {PointMark | {kind: "arrow" | "winning", from: string, to: string}} Mark
 */

const CROSS = "M-10 -10L10 10M10 -10L-10 10";
const BURST = "M0 -13L3 -6L10 -9L7 -2L13 2L6 5L7 12L0 7L-7 12L-6 5L-13 2L-7 -2L-10 -9L-3 -6Z";

/** @type {(game: Game, projection: Projection, mark: Mark) => SVGElement} */
export function drawMark(game, projection, mark) {
  const attributes = { class: `mark ${mark.kind}`, "data-at": "point" in mark ? mark.point : mark.to };
  if ("point" in mark) return svg("g", attributes, placed(projection.place(mark.point), ...shapesOf(game, mark)));
  const [from, to] = [projection.place(mark.from), projection.place(mark.to)];
  return svg("g", attributes, path("", `M${from.x} ${from.y}L${to.x} ${to.y}`));
}

/** @type {(game: Game, mark: PointMark) => SVGElement[]} */
function shapesOf(game, mark) {
  const { geometry } = game;
  switch (mark.kind) {
    case "last":
      return [geometry.piece_shape === "stone" ? circle("dot", 7) : outline(geometry, "", 2)];
    case "origin":
    case "target":
      return [circle("", 9)];
    case "forbidden":
      return [path("", CROSS)];
    case "removable":
      return [outline(geometry, "", 3), path("", CROSS)];
    case "battle":
      return [placed({ x: 21, y: -19 }, path("", BURST))];
    case "ghost":
      return [drawPiece(game, mark.piece)];
    case "heat":
      return [
        svg("circle", { r: 12 + 13 * mark.strength, "fill-opacity": 0.15 + 0.7 * mark.strength }),
        words("", String(mark.rank ?? "")),
      ];
    default:
      return [outline(geometry, "", 2)];
  }
}

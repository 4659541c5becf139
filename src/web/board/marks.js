// What is drawn over the pieces: the last move, targets, warnings and advice.

/** @import { Game, Piece } from "../api/types.js" */
/** @import { Projection } from "./projection.js" */
/** @import { Sketch } from "../ui/dom.js" */
import { kitOf } from "../games/kits.js";
import { svg } from "../ui/dom.js";
import { drawPiece } from "./pieces.js";
import { circle, cross, path, placed } from "./shapes.js";

/**
 * @typedef {{kind: string, point: string, draw: () => Sketch[]}} GameMark One that a game draws for itself.
 * @typedef {{kind: "last" | "origin" | "selected" | "target" | "capture" | "removable" | "hint" | "pending" | "fault", point: string}
 *   | {kind: "ghost", point: string, piece: Piece} | GameMark} PointMark
 * @typedef {PointMark | {kind: "arrow" | "winning", from: string, to: string}} Mark
 */

/** @type {(game: Game, projection: Projection, mark: Mark) => Sketch} */
export function drawMark(game, projection, mark) {
  const attributes = { class: `mark ${mark.kind}`, "data-at": "point" in mark ? mark.point : mark.to };
  if ("point" in mark) return svg("g", attributes, placed(projection.place(mark.point), ...shapesOf(game, mark)));
  const [from, to] = [projection.place(mark.from), projection.place(mark.to)];
  return svg("g", attributes, path("", `M${from.x} ${from.y}L${to.x} ${to.y}`));
}

/** @type {(game: Game, mark: PointMark) => Sketch[]} */
function shapesOf(game, mark) {
  if ("draw" in mark) return mark.draw();
  const { outline, drawLastMove } = kitOf(game).pieceArt;
  switch (mark.kind) {
    case "last":
      return [drawLastMove?.() ?? outline("", 2)];
    case "origin":
    case "target":
      return [circle("", 9)];
    case "removable":
      return [outline("", 3), cross()];
    case "ghost":
      return [drawPiece(game, mark.piece)];
    default:
      return [outline("", 2)];
  }
}

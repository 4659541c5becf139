// What the games of black and white stones share.

/** @import { Mark } from "../board/marks.js" */
/** @import { Kit } from "./kits.js" */
import { boxAround } from "../board/ground.js";
import { circle } from "../board/shapes.js";
import { packRows, rowsOf } from "./rows.js";

/** @type {(radius?: number) => Pick<Kit, "pieceArt" | "drawBacking">} */
export const stoneBoard = (radius = 26) => ({
  pieceArt: {
    outline: (name, growth = 0) => circle(name, radius + growth),
    drawLastMove: () => circle("dot", 7),
  },
  drawBacking: (projection) => [boxAround(projection, "frame", projection.geometry.points, 0)],
});

/** @type {(line?: string[] | null) => Mark[]} */
export const strikeThrough = (line) => (line ? [{ kind: "winning", from: line[0], to: line[line.length - 1] }] : []);

/** @type {Kit["writePosition"]} */
export const writeStones = (game, { pieces, mover }) =>
  `${packRows(rowsOf(game, pieces, ({ seat }) => (seat === "black" ? "x" : "o")))} ${mover[0]}`;

/** @import { Seat, State } from "../../api/types.js" */
/** @import { Mark } from "../../board/marks.js" */
/** @import { Kit, PieceArt } from "../kits.js" */
import { boxAround } from "../../board/ground.js";
import { UNIT } from "../../board/projection.js";
import { circle, path, words } from "../../board/shapes.js";
import { say } from "../../text/language.js";
import { packRows, rowsOf, symbolOf } from "../rows.js";

/** @type {PieceArt["outline"]} */
const outline = (name, growth = 0) => circle(name, 26 + growth);

/** @type {Kit} */
export const xiangqi = {
  emblem: { centre: "e1", span: 3.3, pieces: "e0 red king, d0 red advisor, e2 red cannon, f2 black horse" },
  pieceArt: { outline, drawTop: ({ face }) => [outline("groove", -4.5), words("face", face)] },
  drawBacking: (projection) => [boxAround(projection, "frame", projection.geometry.points, 6)],
  drawSpot(projection, { id, kind }) {
    const { x } = projection.place(id);
    return kind === "cross" ? [path("ticks", ticks(x > UNIT, x < projection.width - UNIT))] : [];
  },
  marks: checkMarks,
  remark: ({ details }) => (details.check ? say.check : undefined),
  isUrgent: ({ details }) => Boolean(details.check),
  writePosition(game, { pieces, mover }) {
    const rows = rowsOf(game, pieces, (piece) =>
      symbolOf(game, piece)[piece.seat === "red" ? "toUpperCase" : "toLowerCase"](),
    );
    return `${packRows(rows)} ${mover === "red" ? "w" : "b"} - - 0 1`;
  },
};

/** @type {(left: boolean, right: boolean) => string} The corners round a cannon's or a pawn's point. */
function ticks(left, right) {
  const sides = [left ? -1 : [], right ? 1 : []].flat();
  return sides.flatMap((x) => [-1, 1].map((y) => `M${13 * x} ${5 * y}H${5 * x}V${13 * y}`)).join("");
}

/** @type {(state: State) => Mark[]} */
function checkMarks({ board, details, to_move: [mover], result }) {
  /** @param {Seat} seat */
  const isChecked = (seat) => seat === mover || (result?.reason === "checkmate" && !result.winners.includes(seat));
  return Object.entries(board)
    .filter(([, { seat, piece }]) => details.check && piece === "king" && isChecked(seat))
    .map(([point]) => ({ kind: "check", point, draw: () => [outline("", 2)] }));
}

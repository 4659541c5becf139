/** @import { Kit } from "../kits.js" */
import { say } from "../../text/language.js";
import { stoneBoard, strikeThrough, writeStones } from "../stones.js";

/** @type {Kit} */
export const connect6 = {
  emblem: {
    centre: "j10",
    span: 7,
    pieces:
      "j10 black, i10 black, k10 black, l10 black, h12 black, j11 white, k11 white, i9 white, k8 white, h10 white",
  },
  ...stoneBoard(),
  marks: ({ details }) => strikeThrough(details.winning_line ?? details.overline),
  remark: ({ details }) => (details.stones_left ? say.stonesLeft(details.stones_left) : undefined),
  movesLeft: ({ details }) => details.stones_left ?? 1,
  lastPoints({ moves, board }) {
    const points = moves.slice(-2);
    return points.filter((point) => board[point]?.seat === board[points[points.length - 1]]?.seat);
  },
  writePosition: (game, diagram) => `${writeStones(game, diagram)} ${Object.keys(diagram.pieces).length > 0 ? 2 : 1}`,
};

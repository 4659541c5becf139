/** @import { Kit } from "../kits.js" */
import { say } from "../../text/language.js";
import { stoneBoard, strikeThrough } from "../stones.js";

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
};

/** @import { Analysis } from "../../api/types.js" */
/** @import { Mark } from "../../board/marks.js" */
/** @import { Kit } from "../kits.js" */
import { cross, words } from "../../board/shapes.js";
import { svg } from "../../ui/dom.js";
import { stoneBoard, strikeThrough } from "../stones.js";

const NUMBERED_HEAT_POINTS = 3;

/** @type {Kit} */
export const gomoku = {
  emblem: { centre: "h8", span: 5, pieces: "g7 black, h8 black, i9 black, j10 black, h9 white, i8 white, f6 white" },
  ...stoneBoard(),
  stylesheet: new URL("style.css", import.meta.url),
  marks: ({ details }) => [
    ...Object.keys(details.forbidden ?? {}).map((point) => ({ kind: "forbidden", point, draw: () => [cross()] })),
    ...strikeThrough(details.winning_line),
  ],
  heatMap: {
    question: ({ geometry }) => ({ ai: { algorithm: "heuristic" }, candidates: geometry.points.length }),
    marks: heatMarks,
  },
};

/** @type {(analysis: Analysis) => Mark[]} */
function heatMarks({ candidates }) {
  const warm = candidates.filter(({ score }) => score.points > 0);
  const hottest = Math.max(...warm.map(({ score }) => score.points));
  return warm.map(({ move, score }, index) => {
    const strength = score.points / hottest;
    const draw = () => [
      svg("circle", { r: 12 + 13 * strength, "fill-opacity": 0.15 + 0.7 * strength }),
      words("", index < NUMBERED_HEAT_POINTS ? String(index + 1) : ""),
    ];
    return { kind: "heat", point: move, draw };
  });
}

/** @import { Analysis, Details, State } from "../../api/types.js" */
/** @import { Mark } from "../../board/marks.js" */
/** @import { Kit } from "../kits.js" */
import { cross, words } from "../../board/shapes.js";
import { say, term } from "../../text/language.js";
import { svg } from "../../ui/dom.js";
import { stoneBoard, strikeThrough, writeStones } from "../stones.js";

const NUMBERED_HEAT_POINTS = 3;
/** The points that an opening rule allows are marked if they are no more than this. */
const LARGEST_ZONE = 80;

/** @type {Kit} */
export const gomoku = {
  emblem: { centre: "h8", span: 5, pieces: "g7 black, h8 black, i9 black, j10 black, h9 white, i8 white, f6 white" },
  ...stoneBoard(),
  marks: (state) => [
    ...Object.keys(state.details.forbidden ?? {}).map((point) => ({ kind: "forbidden", point, draw: () => [cross()] })),
    ...strikeThrough(state.details.winning_line),
    ...openingMarks(state),
  ],
  remark: ({ details: { opening } }) => (opening ? describeStep(opening) : undefined),
  movesLeft: ({ details: { opening } }) =>
    opening?.step === "offer" ? (opening.declared ?? 1) - opening.offers.length : 1,
  fixedOptions: (variant) => (variant === "renju" ? ["size"] : []),
  writePosition: writeStones,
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

/** @param {NonNullable<Details["opening"]>} opening */
function describeStep({ step, stone, declared, offers }) {
  if (step === "place") return term(say.placeStone, stone);
  return step === "offer" ? say.offersLeft((declared ?? 0) - offers.length) : term(say.openingSteps, step);
}

/** @type {(state: State) => Mark[]} */
function openingMarks({ details: { opening }, legal_moves: legal }) {
  if (!opening) return [];
  const points = legal.filter((move) => /^[a-z]\d+$/.test(move));
  /** @type {Mark[]} */
  const offers = opening.offers.map((point) => ({ kind: "ghost", point, piece: { seat: "black", piece: "stone" } }));
  /** @type {Mark[]} */
  const zone = points.length > LARGEST_ZONE ? [] : points.map((point) => ({ kind: "target", point }));
  return [...offers, ...zone];
}

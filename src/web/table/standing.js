// How a state stands, in words and as marks on the board.

/** @import { Battle, Result, State } from "../api/types.js" */
/** @import { Mark } from "../board/marks.js" */
import { say, term } from "../text/language.js";
import { pointsOf } from "./move-picker.js";

/** @type {(seat: string) => string} */
export const seatName = (seat) => term(say.seats, seat);

/** @type {(result: Result, you?: string | null) => string} */
function describeResult({ winners, reason }, you) {
  const why = term(say.reasons, reason);
  if (winners.length === 0) return say.drawn(why);
  return you && winners.includes(you) ? say.youWon(why) : say.won(winners.map(seatName), why);
}

/** @type {(state: State, you?: string | null) => string} */
export function describeStanding({ result, to_move: [mover], details }, you) {
  if (result) return describeResult(result, you);
  if (!mover) return "";
  const turn = mover === you ? say.yourTurn : say.toMove(seatName(mover));
  const remarks = [details.check && say.check, details.stones_left && say.stonesLeft(details.stones_left)];
  return [turn, ...remarks].filter(Boolean).join(" · ");
}

/** @type {(battle: Battle) => string} */
export const describeBattle = ({ move, attacker, defender, outcome }) =>
  `${move} · ${say.battle(seatName(attacker), seatName(defender))}${term(say.outcomes, outcome)}`;

/** @type {(state: State) => [from: string, to: string] | undefined} The path of the piece that just moved. */
export function lastStep({ moves }) {
  const [from, to] = pointsOf(moves.at(-1)?.split("x")[0] ?? "");
  return to ? [from, to] : undefined;
}

/** @type {(state: State) => Mark[]} */
export function standingMarks({ board, details, last_move_points: touched, to_move: [mover], ply, result }) {
  /** @type {Mark[]} */
  const marks = touched.map((point) => ({ kind: board[point] ? "last" : "origin", point }));
  for (const point of Object.keys(details.forbidden ?? {})) marks.push({ kind: "forbidden", point });
  const line = details.winning_line ?? details.overline;
  if (line) marks.push({ kind: "winning", from: line[0], to: line[line.length - 1] });
  const battle = details.battles?.at(-1);
  if (battle?.ply === ply) marks.push({ kind: "battle", point: pointsOf(battle.move)[1] });
  /** @param {string} seat */
  const isChecked = (seat) => seat === mover || (result?.reason === "checkmate" && !result.winners.includes(seat));
  for (const [point, { seat, piece }] of Object.entries(board)) {
    if (details.check && piece === "king" && isChecked(seat)) marks.push({ kind: "check", point });
  }
  return marks;
}

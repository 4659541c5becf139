// How a state stands, in words and as marks on the board.

/** @import { Result, State } from "../api/types.js" */
/** @import { Mark } from "../board/marks.js" */
/** @import { Kit } from "../games/kits.js" */
import { say, term } from "../text/language.js";
import { pointsOf } from "./move-picker.js";

/** @type {(seat: string) => string} */
export const seatName = (seat) => term(say.seats, seat);

/** @type {(result: Result, you?: string | null) => string} */
function describeResult({ winners, reason }, you) {
  const why = term(say.reasons, reason);
  if (reason === "aborted") return say.aborted;
  if (winners.length === 0) return say.drawn(why);
  return you && winners.includes(you) ? say.youWon(why) : say.won(winners.map(seatName), why);
}

/** @type {(kit: Kit, state: State, you?: string | null) => string} */
export function describeStanding(kit, state, you) {
  const [result, mover] = [state.result, state.to_move[0]];
  if (result) return describeResult(result, you);
  if (!mover) return "";
  const turn = mover === you ? say.yourTurn : say.toMove(seatName(mover));
  return [turn, kit.remark?.(state)].filter(Boolean).join(" · ");
}

/** @type {(state: State) => [from: string, to: string] | undefined} The path of the piece that just moved. */
export function lastStep({ moves }) {
  const [from, to] = pointsOf(moves.at(-1)?.split("x")[0] ?? "");
  return to ? [from, to] : undefined;
}

/** @type {(kit: Kit, state: State) => Mark[]} */
export function standingMarks(kit, state) {
  /** @type {Mark[]} */
  const lastMove = state.last_move_points.map((point) => ({ kind: state.board[point] ? "last" : "origin", point }));
  return [...lastMove, ...(kit.marks?.(state) ?? [])];
}

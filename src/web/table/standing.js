// How a state stands, in words and as marks on the board.

/** @import { State } from "../api/types.js" */
/** @import { Mark } from "../board/marks.js" */
/** @import { Kit } from "../games/kits.js" */
import { say } from "../text/language.js";
import { describeResult, seatName } from "../text/terms.js";
import { partsOf } from "./move-picker.js";

/** @type {(kit: Kit, state: State, you?: string | null) => string} */
export function describeStanding(kit, state, you) {
  const [result, mover] = [state.result, state.to_move[0]];
  if (result) return describeResult(result, you);
  if (!mover) return "";
  const turn = mover === you ? say.yourTurn : say.toMove(seatName(mover));
  return [turn, kit.remark?.(state)].filter(Boolean).join(" · ");
}

/** @type {(kit: Kit, state: State) => Mark[]} */
export function standingMarks(kit, state) {
  const points = kit.lastPoints?.(state) ?? state.last_move_points;
  /** @type {Mark[]} */
  const lastMove = points.map((point) => ({ kind: state.board[point] ? "last" : "origin", point }));
  return [...lastMove, ...(kit.marks?.(state) ?? [])];
}

/** @type {(turn: string) => Mark[]} An arrow for each piece that moves, and a ring for each stone and removal. */
export function adviceMarks(turn) {
  return turn.split(" ").flatMap((move) => {
    const { from, to, removal } = partsOf(move);
    /** @type {Mark[]} */
    const marks = from && to ? [{ kind: "arrow", from, to }] : [];
    for (const point of [!from && to, removal]) if (point) marks.push({ kind: "hint", point });
    return marks;
  });
}

/** @import { SessionEvent, View } from "./types.js" */

/**
 * The view after an event. Events name the fields that they change, so this needs no rules.
 * @param {View} view
 * @param {SessionEvent} event
 * @returns {View}
 */
export function applyEvent(view, event) {
  const changes = Object.entries(event).filter(([field]) => field in view);
  const moves = event.move ? [...view.moves, event.move] : view.moves;
  return {
    ...view,
    ...Object.fromEntries(changes),
    board: event.board ? patched(view.board, event.board) : view.board,
    moves: moves.slice(0, event.ply ?? undefined),
    notated_moves: view.notated_moves?.concat(event.notated_move ?? []).slice(0, event.ply ?? undefined),
    legal_moves: event.legal_moves ?? [],
  };
}

/**
 * @param {View["board"]} board
 * @param {NonNullable<SessionEvent["board"]>} patch
 */
function patched(board, patch) {
  const next = { ...board };
  for (const [point, piece] of Object.entries(patch)) {
    if (piece) next[point] = piece;
    else delete next[point];
  }
  return next;
}

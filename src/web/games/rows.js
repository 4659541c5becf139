/** @import { Game, Piece, Pieces } from "../api/types.js" */

/** @type {(game: Game, pieces: Pieces, letter: (piece: Piece) => string) => string[]} From the top, with `.` for an empty point. */
export function rowsOf({ geometry }, pieces, letter) {
  /** @type {Map<number, string>} */
  const rows = new Map();
  for (const { id, y } of geometry.points.toSorted((one, other) => one.y - other.y || one.x - other.x)) {
    rows.set(y, (rows.get(y) ?? "") + (pieces[id] ? letter(pieces[id]) : "."));
  }
  return [...rows.values()];
}

/** @type {(rows: string[]) => string} As in a FEN, with numbers for gaps. */
export const packRows = (rows) => rows.join("/").replace(/\.+/g, (gap) => String(gap.length));

/** @type {(game: Game, piece: Piece) => string} */
export const symbolOf = (game, { piece }) => game.pieces.find(({ id }) => id === piece)?.symbol ?? "?";

/** @import { Game, Piece } from "../api/types.js" */
/** @import { Sketch } from "../ui/dom.js" */
import { kitOf } from "../games/kits.js";
import { language, say, term } from "../text/language.js";
import { svg } from "../ui/dom.js";
import { placed } from "./shapes.js";

/** @type {(game: Game, piece: Piece) => Game["pieces"][number] | undefined} */
const kindOf = (game, piece) => game.pieces.find(({ id }) => id === piece.piece);

/** @type {(game: Game, piece: Piece) => string} What is written on it: nothing, if it is plain or hidden. */
function faceOf(game, piece) {
  const faces = kindOf(game, piece)?.faces ?? [];
  return faces[game.seats.indexOf(piece.seat)] ?? faces[0] ?? "";
}

/** @type {(game: Game, piece: Piece) => string} */
export function pieceName(game, piece) {
  if (!piece.piece) return say.hiddenPiece;
  return (language === "zh" && faceOf(game, piece)) || piece.piece.replaceAll("_", " ");
}

/** @type {(game: Game, piece: Piece) => string} */
export const describePiece = (game, piece) => `${term(say.seats, piece.seat)} ${pieceName(game, piece)}`;

/** @type {(game: Game, piece: Piece, attributes?: import("../ui/dom.js").Attributes) => Sketch} */
export function drawPiece(game, piece, attributes) {
  const { outline, drawTop } = kitOf(game).pieceArt;
  const label = { face: faceOf(game, piece), symbol: kindOf(game, piece)?.symbol, isHidden: !piece.piece };
  return svg(
    "g",
    { class: `piece ${game.geometry.piece_shape} seat-${piece.seat}`, ...attributes },
    placed({ x: 1.2, y: 2.6 }, outline("shadow")),
    outline("body"),
    ...(drawTop?.(label) ?? []),
  );
}

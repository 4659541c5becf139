/** @import { Game, Geometry, Piece } from "../api/types.js" */
import { language, say, term } from "../text/language.js";
import { svg } from "../ui/dom.js";
import { circle, placed, slab, words } from "./shapes.js";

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
  return language === "zh" ? faceOf(game, piece) : piece.piece.replaceAll("_", " ");
}

/** @type {(game: Game, piece: Piece) => string} */
export const describePiece = (game, piece) => `${term(say.seats, piece.seat)} ${pieceName(game, piece)}`;

/** @type {(geometry: Geometry) => number} Men on a sparse board are smaller, so that its lines show. */
const radiusOn = ({ points, width, height }) => (points.length < width * height ? 19 : 26);

/**
 * The shape of this game's pieces, a little larger or smaller.
 * @type {(geometry: Geometry, name: string, growth?: number) => SVGElement}
 */
export function outline(geometry, name, growth = 0) {
  if (geometry.piece_shape === "tile") return slab(name, 50 + 2 * growth, 40 + 2 * growth);
  return circle(name, radiusOn(geometry) + growth);
}

/** @type {(game: Game, piece: Piece) => SVGGElement} */
export function drawPiece(game, piece) {
  const { geometry } = game;
  const face = faceOf(game, piece);
  // Junqi's ranks decide battles, and not everyone can read them.
  const rank = geometry.piece_shape === "tile" && language !== "zh" && kindOf(game, piece)?.symbol;
  return svg(
    "g",
    { class: `piece ${geometry.piece_shape} seat-${piece.seat}` },
    placed({ x: 1.2, y: 2.6 }, outline(geometry, "shadow")),
    outline(geometry, "body"),
    geometry.piece_shape === "disc" && outline(geometry, "groove", -4.5),
    !piece.piece && outline(geometry, "back", -6),
    face && placed({ x: 0, y: rank ? -5 : 0 }, words("face", face)),
    rank && placed({ x: 0, y: 12.5 }, words("rank", rank)),
  );
}

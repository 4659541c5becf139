// Boards that are only looked at.

/** @import { Game, Piece, Pieces, Seat } from "../api/types.js" */
/** @import { Sketch } from "../ui/dom.js" */
import { kitOf } from "../games/kits.js";
import { svg } from "../ui/dom.js";
import { drawGround } from "./ground.js";
import { drawPiece } from "./pieces.js";
import { Projection, UNIT } from "./projection.js";
import { placed } from "./shapes.js";

/** @type {(game: Game, projection: Projection, pieces: Pieces, viewBox: string) => Sketch} */
function draw(game, projection, pieces, viewBox) {
  return svg(
    "svg",
    { class: `diagram ${game.geometry.piece_shape}s`, viewBox, "aria-hidden": true },
    drawGround(kitOf(game), projection),
    Object.entries(pieces).map(([point, piece]) => placed(projection.place(point), drawPiece(game, piece))),
  );
}

/** @type {(game: Game, pieces: Pieces, seat: string) => Sketch} */
export function drawDiagram(game, pieces, seat) {
  const projection = new Projection(game.geometry, game.geometry.quarter_turns[seat] ?? 0);
  return draw(game, projection, pieces, `0 0 ${projection.width} ${projection.height}`);
}

/** @type {(game: Game) => Sketch} A corner of a game in progress, for choosing the game by. */
export function drawEmblem(game) {
  const projection = new Projection(game.geometry, 0);
  const { centre, span, pieces } = kitOf(game).emblem;
  const { x, y } = centre ? projection.place(centre) : { x: projection.width / 2, y: projection.height / 2 };
  const side = span * UNIT;
  const entries = pieces.split(", ").map((entry) => {
    const [point, seat, kind] = entry.split(" ");
    const piece = kind ?? (game.geometry.piece_shape === "stone" ? game.pieces[0].id : null);
    return [point, { seat: /** @type {Seat} */ (seat), piece }];
  });
  return draw(game, projection, Object.fromEntries(entries), `${x - side / 2} ${y - side / 2} ${side} ${side}`);
}

/** @type {(game: Game, piece: Piece) => Sketch} */
export const drawLonePiece = (game, piece) =>
  svg("svg", { class: "lone", viewBox: "-30 -30 60 60", "aria-hidden": true }, drawPiece(game, piece));

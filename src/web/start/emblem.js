/** @import { Game } from "../api/types.js" */
import { drawGround } from "../board/ground.js";
import { drawPiece } from "../board/pieces.js";
import { Projection, UNIT } from "../board/projection.js";
import { placed } from "../board/shapes.js";
import { kitOf } from "../games/kits.js";
import { svg } from "../ui/dom.js";

/**
 * A corner of a game in progress, for choosing the game by.
 * @param {Game} game
 */
export function drawEmblem(game) {
  const projection = new Projection(game.geometry, 0);
  const kit = kitOf(game);
  const { centre, span } = kit.emblem;
  const { x, y } = centre ? projection.place(centre) : { x: projection.width / 2, y: projection.height / 2 };
  const side = span * UNIT;
  const pieces = kit.emblem.pieces.split(", ").map((entry) => {
    const [point, seat, kind] = entry.split(" ");
    const piece = kind ?? (game.geometry.piece_shape === "stone" ? game.pieces[0].id : null);
    return placed(projection.place(point), drawPiece(game, { seat, piece }));
  });
  const viewBox = `${x - side / 2} ${y - side / 2} ${side} ${side}`;
  const attributes = { class: `emblem ${game.geometry.piece_shape}s`, viewBox, "aria-hidden": "true" };
  return svg("svg", attributes, drawGround(kit, projection), ...pieces);
}

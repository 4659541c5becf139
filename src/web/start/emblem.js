/** @import { Game } from "../api/types.js" */
import { drawGround } from "../board/ground.js";
import { drawPiece } from "../board/pieces.js";
import { Projection, UNIT } from "../board/projection.js";
import { placed } from "../board/shapes.js";
import { svg } from "../ui/dom.js";

/** @type {Record<string, {centre?: string, span: number, pieces: string} | undefined>} Pieces are `point seat kind`. */
const SCENES = {
  xiangqi: { centre: "e1", span: 3.3, pieces: "e0 red king, d0 red advisor, e2 red cannon, f2 black horse" },
  gomoku: { centre: "h8", span: 5, pieces: "g7 black, h8 black, i9 black, j10 black, h9 white, i8 white, f6 white" },
  connect6: {
    centre: "j10",
    span: 7,
    pieces:
      "j10 black, i10 black, k10 black, l10 black, h12 black, j11 white, k11 white, i9 white, k8 white, h10 white",
  },
  morris: { span: 7.2, pieces: "b6 white, d6 white, f6 white, e4 black, d2 black, a4 black" },
  junqi: { centre: "i5", span: 3.3, pieces: "h6 south marshal, i6 north, j6 north, i5 south bomb, h4 south engineer" },
};

/**
 * A corner of a game in progress, for choosing the game by.
 * @param {Game} game
 */
export function drawEmblem(game) {
  const projection = new Projection(game.geometry, 0);
  const scene = SCENES[game.id];
  const { x, y } = scene?.centre
    ? projection.place(scene.centre)
    : { x: projection.width / 2, y: projection.height / 2 };
  const side = scene ? scene.span * UNIT : projection.width;
  const pieces = (scene?.pieces.split(", ") ?? []).map((entry) => {
    const [point, seat, kind] = entry.split(" ");
    const piece = kind ?? (game.geometry.piece_shape === "stone" ? game.pieces[0].id : null);
    return placed(projection.place(point), drawPiece(game, { seat, piece }));
  });
  const viewBox = `${x - side / 2} ${y - side / 2} ${side} ${side}`;
  const attributes = { class: `emblem ${game.geometry.piece_shape}s`, viewBox, "aria-hidden": "true" };
  return svg("svg", attributes, drawGround(projection), ...pieces);
}

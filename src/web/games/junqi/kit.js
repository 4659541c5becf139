/** @import { Battle } from "../../api/types.js" */
/** @import { Kit } from "../kits.js" */
import { pointsOf } from "../../table/move-picker.js";
import { say, term } from "../../text/language.js";
import { seatName } from "../../text/terms.js";
import { html } from "../../ui/dom.js";
import { symbolOf } from "../rows.js";
import { drawBurst, drawHomes, drawStation, tiles } from "./art.js";
import { Guesses } from "./guesses.js";
import { LayoutEditor } from "./layout-editor.js";

const FREE_PASSES = 4;
const SEATS = ["south", "east", "north", "west"];

/** @type {(battle: Battle) => string} */
const describeBattle = ({ move, attacker, defender, outcome }) =>
  `${move} · ${say.battle(seatName(attacker), seatName(defender))}${term(say.outcomes, outcome)}`;

/** @type {(battle: Battle) => import("../../ui/dom.js").Sketch} */
const drawOutcome = ({ outcome }) => html("small", { class: `outcome ${outcome}` }, term(say.shortOutcomes, outcome));

/** @type {Kit} */
export const junqi = {
  emblem: { centre: "i5", span: 3.3, pieces: "h6 south marshal, i6 north, j6 north, i5 south bomb, h4 south engineer" },
  pieceArt: tiles,
  drawBacking: drawHomes,
  drawSpot: (_projection, spot) => drawStation(spot),
  marks({ details, ply }) {
    const battle = details.battles?.at(-1);
    return battle?.ply === ply ? [{ kind: "battle", point: pointsOf(battle.move)[1], draw: drawBurst }] : [];
  },
  news({ details }) {
    const battle = details.battles?.at(-1);
    return battle && describeBattle(battle);
  },
  drawMoveNotes: ({ details }) => new Map(details.battles?.map((battle) => [battle.ply, drawOutcome(battle)])),
  passesLeft: ({ details }, seat) => FREE_PASSES - (details.passes?.[seat] ?? 0),
  openVariant: "open",
  writePosition(game, { pieces, mover }) {
    const armyOf = (/** @type {string} */ seat) =>
      Object.entries(pieces).flatMap(([point, piece]) => (piece.seat === seat ? symbolOf(game, piece) + point : []));
    // A flag is public once its marshal has gone.
    const exposed = SEATS.filter((seat) => armyOf(seat).length > 0 && !armyOf(seat).some((piece) => piece[0] === "9"));
    return [...SEATS.map((seat) => armyOf(seat).join() || "-"), mover, 0, "0,0,0,0", exposed.join() || "-"].join(" ");
  },
  editLayout: (game, live) => new LayoutEditor(game, live),
  keepNotes: (game, live) => new Guesses(game, live),
};

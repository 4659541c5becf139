/** @import { Battle } from "../../api/types.js" */
/** @import { Kit } from "../kits.js" */
import { pointsOf } from "../../table/move-picker.js";
import { seatName } from "../../table/standing.js";
import { say, term } from "../../text/language.js";
import { html } from "../../ui/dom.js";
import { drawBurst, drawHomes, drawStation, tiles } from "./art.js";
import { LayoutEditor } from "./layout-editor.js";

/** @type {(battle: Battle) => string} */
const describeBattle = ({ move, attacker, defender, outcome }) =>
  `${move} · ${say.battle(seatName(attacker), seatName(defender))}${term(say.outcomes, outcome)}`;

/** @type {(battle: Battle) => HTMLElement} */
const drawOutcome = ({ outcome }) => html("small", { class: `outcome ${outcome}` }, term(say.shortOutcomes, outcome));

/** @type {Kit} */
export const junqi = {
  emblem: { centre: "i5", span: 3.3, pieces: "h6 south marshal, i6 north, j6 north, i5 south bomb, h4 south engineer" },
  pieceArt: tiles,
  stylesheet: new URL("style.css", import.meta.url),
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
  hasPass: true,
  editLayout: (game, live, onChange) => new LayoutEditor(game, live, onChange),
};

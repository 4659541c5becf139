/** @import { Kit } from "../kits.js" */
import { say } from "../../text/language.js";
import { html } from "../../ui/dom.js";
import { rowsOf } from "../rows.js";
import { stoneBoard } from "../stones.js";

/** @type {Kit} */
export const morris = {
  emblem: { span: 7.2, pieces: "b6 white, d6 white, f6 white, e4 black, d2 black, a4 black" },
  // The men are small, so that the lines show.
  ...stoneBoard(19),
  drawHand({ details }, seat) {
    const count = details.in_hand?.[seat] ?? 0;
    const men = Array.from({ length: count }, () => html("span", { class: "token" }));
    return count > 0 && html("div", { class: "hand", role: "img", "aria-label": say.inHand(count) }, men);
  },
  writePosition(game, { pieces, mover, inHand }) {
    const points = rowsOf(game, pieces, ({ seat }) => seat[0].toUpperCase()).join("");
    return `${points} ${mover[0]} ${inHand.white} ${inHand.black} 0`;
  },
};

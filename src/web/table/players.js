/** @import { Seat, State, View } from "../api/types.js" */
/** @import { Kit } from "../games/kits.js" */
import { playerLink } from "../links.js";
import { say, term } from "../text/language.js";
import { occupantName, seatName } from "../text/terms.js";
import { classes, html } from "../ui/dom.js";
import { drawClock } from "./clocks.js";

/**
 * Who sits in a seat, whether it is their turn, their clock and their men in hand.
 * @param {Kit} kit
 * @param {State} state
 * @param {Partial<View>} session Outside a session, it has at most the names.
 * @param {Seat} seat
 */
export function drawPlayer(kit, state, session, seat) {
  const { to_move: movers, details, result } = state;
  const occupant = session.seats?.[seat];
  const exit = details.eliminated?.find((entry) => entry.seat === seat);
  const isThinking = occupant?.type === "ai" && session.to_move?.includes(seat);
  const isActive = movers.includes(seat) || result?.winners.includes(seat);
  const isAway = occupant?.type === "human" && seat !== session.you && session.connected?.includes(seat) === false;
  const remarks = [
    occupant && seatName(seat),
    seat === session.you && say.you,
    isAway && say.notConnected,
    exit && term(say.reasons, exit.reason),
  ];
  const name = html("bdi", { class: "name" }, occupant ? occupantName(occupant) : seatName(seat));
  // In play, a stray tap beside the board must not leave the page.
  const profile = occupant?.player && (session.status === "finished" || !session.you) && playerLink(occupant.player);
  return html(
    "li",
    { key: seat, "data-seat": seat, class: classes("player", `seat-${seat}`, isActive && "active", exit && "out") },
    html("span", { class: "token" }),
    html(
      profile ? "a" : "div",
      { class: "about", href: profile },
      name,
      html(
        "small",
        {},
        remarks.filter(Boolean).join(" · "),
        isThinking && html("span", { class: "thinking", role: "img", "aria-label": say.thinking }),
      ),
    ),
    kit.drawHand?.(state, seat),
    session.clock && drawClock(session.clock, seat),
  );
}

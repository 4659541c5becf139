/** @import { Clock, Game, Occupant, State, View } from "../api/types.js" */
import { serverNow } from "../api/server-time.js";
import { kitOf } from "../games/kits.js";
import { say, term } from "../text/language.js";
import { classes, html, refill, repeatUntilAborted } from "../ui/dom.js";
import { seatName } from "./standing.js";

const TICK_MS = 200;
const LOW_TIME_MS = 10000;

/** @param {Occupant} occupant */
export function occupantName({ type, name, level }) {
  if (type === "open") return say.openSeat;
  return name || (type === "ai" ? say.aiName(level) : say.guest);
}

/** @type {(clock: Clock, seat: string) => number} */
function remainingMs(clock, seat) {
  const spent = clock.running.includes(seat) ? Math.max(0, serverNow() - Date.parse(clock.at)) : 0;
  return Math.max(0, clock.remaining_ms[seat] - spent);
}

/** @param {number} ms */
export function clockFace(ms) {
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** A card for each seat: who sits there, whose turn it is, the clock and the men in hand. */
export class Players {
  element = html("ul", { class: "players" });
  /** @type {Clock | null | undefined} */
  #clock;
  #cards;
  #kit;

  /**
   * @param {Game} game
   * @param {AbortSignal} signal
   */
  constructor(game, signal) {
    this.#kit = kitOf(game);
    this.#cards = game.seats.map((seat) => {
      const [about, time] = [html("div", { class: "about" }), html("div", { role: "timer" })];
      const card = html("li", { "data-seat": seat }, html("span", { class: "token" }), about, time);
      this.element.append(card);
      return { seat, card, about, time };
    });
    repeatUntilAborted(TICK_MS, () => this.#tick(), signal);
  }

  /**
   * @param {State} state
   * @param {Partial<View>} session Empty outside a session.
   */
  show(state, session) {
    const { to_move: movers, details, result } = state;
    for (const { seat, card, about } of this.#cards) {
      const occupant = session.seats?.[seat];
      const exit = details.eliminated?.find((entry) => entry.seat === seat);
      const isThinking = occupant?.type === "ai" && session.to_move?.includes(seat);
      const isActive = movers.includes(seat) || result?.winners.includes(seat);
      const isAway = occupant?.type === "human" && seat !== session.you && !session.connected?.includes(seat);
      const remarks = [
        occupant && seatName(seat),
        seat === session.you && say.you,
        isAway && say.notConnected,
        exit && term(say.reasons, exit.reason),
      ];
      card.className = classes("player", `seat-${seat}`, isActive && "active", exit && "out");
      refill(
        about,
        html("bdi", { class: "name" }, occupant ? occupantName(occupant) : seatName(seat)),
        html(
          "small",
          {},
          remarks.filter(Boolean).join(" · "),
          isThinking && html("span", { class: "thinking", role: "img", "aria-label": say.thinking }),
        ),
        this.#kit.drawHand?.(state, seat),
      );
    }
    this.#clock = session.clock;
    this.#tick();
  }

  #tick() {
    if (!this.#clock) return;
    for (const { seat, time } of this.#cards) {
      const ms = remainingMs(this.#clock, seat);
      time.className = classes("clock", this.#clock.running.includes(seat) && "running", ms < LOW_TIME_MS && "low");
      refill(time, clockFace(ms));
    }
  }
}

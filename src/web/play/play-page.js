// A session, for one of its players or a spectator.

/** @import { Game, SessionEvent, View } from "../api/types.js" */
/** @import { Access } from "../api/rest.js" */
/** @import { Editor } from "../games/kits.js" */
import { ApiError } from "../api/http.js";
import { LiveSession } from "../api/live-session.js";
import { describeGame, getFirstView, getSession } from "../api/rest.js";
import { kitOf } from "../games/kits.js";
import { sessionLink } from "../links.js";
import { holdSeat, recall, releaseSeat } from "../storage.js";
import { seatName } from "../table/standing.js";
import { Table } from "../table/table.js";
import { say, term } from "../text/language.js";
import { refill } from "../ui/dom.js";
import { announce, failurePage } from "../ui/notice.js";
import { drawActions } from "./actions.js";
import { drawCountdown } from "./countdown.js";
import { drawInvitation } from "./invitation.js";
import { allowsHelp, sessionSource } from "./session-source.js";

const WATCHING_PAUSE_MS = 900;
const AI_REPLY_PAUSE_MS = 400;

/** @type {(event: SessionEvent, view: View) => number} */
function pauseBefore({ move, seat = "" }, { you, seats, clock }) {
  if (!move) return 0;
  if (!you) return WATCHING_PAUSE_MS;
  // A player's clock would run on through the pause.
  return seats[seat].type === "ai" && !clock ? AI_REPLY_PAUSE_MS : 0;
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 */
export async function playPage(id, signal) {
  const access = { id, token: recall("seats")?.[id]?.token };
  const view = await getSession(access).catch((error) => {
    if (error instanceof ApiError && error.code === "not_found") releaseSeat(id);
    if (!(error instanceof ApiError && error.code === "unauthorized" && access.token)) throw error;
    // The seat was given up, but the reply to that was lost.
    releaseSeat(id);
    access.token = undefined;
    return getSession(access);
  });
  return openPage(access, view, signal);
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 */
export async function replayPage(id, signal) {
  return openPage({ id }, await getFirstView(id), signal);
}

/** @type {(access: Access, view: View, signal: AbortSignal) => Promise<HTMLElement>} */
async function openPage(access, view, signal) {
  const game = await describeGame(view.game, view);
  signal.throwIfAborted();
  return new PlayPage(game, access, view, signal).element;
}

class PlayPage {
  /** @type {Editor | undefined} */
  #editor;
  #game;
  #live;
  #table;

  /**
   * @param {Game} game
   * @param {Access} access
   * @param {View} view
   * @param {AbortSignal} signal
   */
  constructor(game, access, view, signal) {
    const listener = {
      onChange: (/** @type {SessionEvent | undefined} */ event) => {
        this.#draw();
        if (event) this.#react(event);
      },
      pauseMs: (/** @type {SessionEvent} */ event) => pauseBefore(event, view),
      onLost: (/** @type {ApiError} */ error) => this.element.replaceWith(failurePage(error)),
    };
    this.#game = game;
    this.#live = new LiveSession(access, view, listener, signal);
    this.#table = new Table(game, view, sessionSource(this.#live), signal);
    this.element = this.#table.element;
    this.#table.controls.before(drawCountdown(this.#live, signal));
    this.#draw();
  }

  #draw() {
    const { view, access } = this.#live;
    const kit = kitOf(this.#game);
    // Every token also works in the rematch.
    if (view.next_session && access.token) holdSeat(view.next_session, view.game, access.token);
    const isArranging = view.status === "setup" && view.layouts_due.some((seat) => seat === view.you);
    this.#editor = isArranging
      ? (this.#editor ?? kit.editLayout?.(this.#game, this.#live, () => this.#draw()))
      : undefined;
    // In a replay, the time since a move was made is not time that its player spent.
    const stoppedClock = !view.you && this.#live.isBehind && view.clock && { ...view.clock, running: [] };
    this.#table.show(stoppedClock ? { ...view, clock: stoppedClock } : view, {
      headline: this.#headline(),
      editor: this.#editor,
      isUnaided: !allowsHelp(view) || view.status === "waiting" || view.status === "setup",
    });
    refill(
      this.#table.controls,
      view.status === "waiting" && drawInvitation(view),
      this.#editor?.drawControls(),
      ...drawActions(kit, this.#live),
    );
  }

  #headline() {
    const { view, isConnected } = this.#live;
    if (!isConnected) return say.reconnecting;
    if (view.status === "waiting") return say.waitingForPlayers;
    if (view.status !== "setup") return undefined;
    return this.#editor ? say.arrange : say.waitingForLayouts(view.layouts_due.map(seatName));
  }

  /** @param {SessionEvent} event */
  #react({ type, seat = "", reason = "", next_session: rematch }) {
    if (type === "declined") announce(say.declined(seatName(seat)));
    if (type === "undo") announce(say.tookBack(seatName(seat)));
    if (type === "eliminated") announce(say.isOut(seatName(seat), term(say.reasons, reason)));
    if (rematch) location.hash = sessionLink(rematch);
  }
}

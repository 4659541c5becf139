// A session, for one of its players or a spectator.

/** @import { Game, SessionEvent, View } from "../api/types.js" */
/** @import { Access } from "../api/sessions.js" */
/** @import { Editor } from "../games/kits.js" */
/** @import { Page } from "../routes.js" */
/** @import { Child } from "../ui/dom.js" */
import { describeGame } from "../api/games.js";
import { LiveSession } from "../api/live-session.js";
import { getFile, getFirstView, getSession } from "../api/sessions.js";
import { kitOf } from "../games/kits.js";
import { sessionLink } from "../links.js";
import { findSession } from "../seating.js";
import { attention } from "../shell/attention.js";
import { recall, rememberEntry } from "../storage.js";
import { Adviser } from "../table/adviser.js";
import { drawMoves, drawSteppers } from "../table/move-list.js";
import { notationOf, readable } from "../table/notation.js";
import { Table } from "../table/table.js";
import { Toolbox } from "../table/toolbox.js";
import { localName, say, term } from "../text/language.js";
import { describeResult, seatName } from "../text/terms.js";
import { run } from "../ui/commands.js";
import { memo } from "../ui/dom.js";
import { announce, drawFailure, explain } from "../ui/notice.js";
import { redraw } from "../ui/screen.js";
import { go, reopen, visit } from "../visit.js";
import { drawAfterwards, drawAnswers, drawCatchUp, drawExit, drawInPlay, isInPlay, offerForYou } from "./actions.js";
import { describeWait } from "./countdown.js";
import { allowsHelp, analystOf } from "./help.js";
import { Hindsight } from "./hindsight.js";
import { drawCopyLink, drawInvitation, drawOpenSeats } from "./invitation.js";

const WATCHING_PAUSE_MS = 900;
const AI_REPLY_PAUSE_MS = 400;

/** @type {(event: SessionEvent, view: View) => number} */
function pauseBefore({ move, seat }, { you, seats, clock }) {
  if (!move || !seat) return 0;
  if (!you) return WATCHING_PAUSE_MS;
  // A player's clock would run on through the pause.
  return seats[seat].type === "ai" && !clock ? AI_REPLY_PAUSE_MS : 0;
}

/** @type {(id: string) => Promise<Page>} */
export async function playPage(id) {
  const { access, view } = await findSession(id);
  const game = await describeGame(view.game, view);
  const notation = notationOf(game);
  return new PlayPage(game, access, notation ? await getSession(access, { notation }) : view);
}

/** @type {(id: string) => Promise<Page>} */
export async function replayPage(id) {
  const latest = await getSession({ id });
  const game = await describeGame(latest.game, latest);
  return new PlayPage(game, { id }, await getFirstView(id, notationOf(game)));
}

class PlayPage {
  /** @type {Editor | undefined} */
  #editor;
  /** @type {unknown} Why the session can no longer be shown. */
  #loss;
  #you;
  #game;
  /** @type {LiveSession} */
  #live;
  #table;
  #hindsight;
  #adviser;
  #toolbox;
  #notebook;

  /**
   * @param {Game} game
   * @param {Access} access
   * @param {View} view
   */
  constructor(game, access, view) {
    const listener = {
      onChange: (/** @type {SessionEvent | undefined} */ event) => this.#react(event),
      pauseMs: (/** @type {SessionEvent} */ event) => pauseBefore(event, this.#live.view),
      onLost: (/** @type {import("../api/http.js").ApiError} */ error) => {
        // Without its token, the session can still be watched.
        if (access.token && error.code !== "not_found") return reopen();
        this.#loss = error;
        redraw();
      },
    };
    const notation = notationOf(game);
    this.title = localName(game);
    this.#you = view.you;
    this.#game = game;
    this.#live = new LiveSession({ ...access, notation }, view, listener, visit.signal);
    this.#table = new Table(game, view.you ?? game.seats[0]);
    this.#hindsight = new Hindsight(this.#live);
    this.#adviser = new Adviser(game);
    this.#notebook = kitOf(game).keepNotes?.(game, this.#live);
    this.#toolbox = new Toolbox(game, view, this.#table, {
      play: (move) => (this.#hindsight.goTo(Infinity), this.#live.play(move)),
      record: (format, notation) => getFile(access, "record", { format, notation }),
      picture: (name) => getFile(access, name, { ply: this.#hindsight.ply, side: this.#table.side }),
    });
    this.#holdRematch();
  }

  /** @param {number} plies */
  step(plies) {
    this.#hindsight.step(plies);
  }

  draw() {
    if (this.#loss) return drawFailure(explain(this.#loss));
    const [game, live, hindsight] = [this.#game, this.#live, this.#hindsight];
    const [{ view }, { state }] = [live, hindsight];
    const isArranging = view.status === "setup" && view.layouts_due.some((seat) => seat === view.you);
    const editor = (this.#editor = isArranging ? (this.#editor ?? kitOf(game).editLayout?.(game, live)) : undefined);
    editor?.sendBeforeDeadline();
    const analyst = analystOf(game, live, state);
    const advice = allowsHelp(view) ? this.#adviser.advise(state, analyst) : undefined;
    const wait = live.isConnected && !live.isBehind ? describeWait(view) : undefined;
    const hasOffered = view.offers.some(({ accepted }) => view.you && accepted.includes(view.you));
    const beliefs = () => this.#adviser.search(live.view, analystOf(game, live, live.view))?.beliefs;
    // In a replay, the time since a move was made is not time that its player spent.
    const clock = !isInPlay(view) && live.isBehind && view.clock ? { ...view.clock, running: [] } : view.clock;
    return this.#table.draw({
      state,
      rules: view,
      session: { ...view, clock },
      isStale: state.ply !== hindsight.ply,
      pending: state === view && !view.result ? live.pendingMoves : [],
      play: state === view && view.to_move.some((seat) => seat === view.you) ? (move) => live.play(move) : undefined,
      inspect: (point) => state === view && run("inspect", () => this.#notebook?.inspect(point, beliefs)),
      marks: [...(this.#notebook?.marks(state) ?? []), ...(advice?.marks ?? [])],
      editor: editor?.scene,
      headline: this.#headline(),
      tone: offerForYou(view) || !live.isConnected ? "urgent" : undefined,
      note: advice?.note ?? (hasOffered ? say.awaitingAnswer : wait?.text),
      actions: (choices) => this.#drawActions(choices, Boolean(wait?.mayClaim)),
      steps: [drawSteppers((plies) => hindsight.step(plies)), advice?.hintButton],
      moves: this.#drawMoves(view.moves, hindsight.ply),
      panels: [
        view.status === "waiting" && drawInvitation(view),
        editor?.drawPanel(),
        advice?.panel,
        this.#toolbox.draw(state.position),
      ],
    });
  }

  /** @type {(moves: string[], shownPly: number) => Child} */
  #drawMoves = memo((moves, shownPly) => {
    const { view } = this.#live;
    const notes = kitOf(this.#game).drawMoveNotes?.(view);
    const listed = moves.map((move, index) => ({
      ply: index + 1,
      text: view.notated_moves?.[index] ?? readable(move),
      note: notes?.get(index + 1),
      isCurrent: index + 1 === shownPly,
      show: () => this.#hindsight.goTo(index + 1),
    }));
    return drawMoves(listed);
  });

  /** @type {(choices: Child[], mayClaim: boolean) => Child} */
  #drawActions(choices, mayClaim) {
    const live = this.#live;
    const [{ view }, offer] = [live, offerForYou(live.view)];
    if (offer) return drawAnswers(live, offer);
    if (view.status === "finished") return [drawAfterwards(live), drawCatchUp(live)];
    if (view.status === "waiting" && !view.you) return drawCatchUp(live) || drawOpenSeats(view);
    if (!isInPlay(view)) return drawCatchUp(live);
    if (view.status === "waiting") return [drawCopyLink(sessionLink(view.id), "primary"), drawExit(live)];
    if (view.status === "setup") return [this.#editor?.drawActions(), drawExit(live)];
    return drawInPlay(this.#game, live, choices, mayClaim);
  }

  #headline() {
    const { view, isConnected } = this.#live;
    const offer = offerForYou(view);
    if (!isConnected) return say.reconnecting;
    if (offer) return say.offers[offer.type](seatName(offer.by));
    if (this.#hindsight.isLookingBack) return say.reviewing(this.#hindsight.ply, view.ply);
    if (view.status === "waiting") return say.waitingForPlayers;
    if (view.status !== "setup") return undefined;
    return this.#editor ? say.arrange : say.waitingForLayouts(view.layouts_due.map(seatName));
  }

  /** A seat's own token also works in the rematch. */
  #holdRematch() {
    const { id, next_session: next } = this.#live.view;
    const held = recall("seats")?.[id];
    if (next && held) rememberEntry("seats", next, { ...held, since: Date.now() });
  }

  /** @param {SessionEvent} [event] */
  #react(event) {
    const { view } = this.#live;
    if (view.you && this.#you && view.you !== this.#you) {
      this.#table.exchange();
      announce(say.youAreNow(seatName(view.you)));
    }
    this.#you = view.you;
    this.#holdRematch();
    redraw();
    if (!event) return;
    const [{ type, reason, next_session: rematch }, seat] = [event, seatName(event.seat ?? "")];
    if (type === "declined") announce(say.declined(seat));
    if (type === "undo") announce(say.tookBack(seat));
    if (type === "eliminated") announce(say.isOut(seat, term(say.reasons, reason ?? "")));
    if (type === "undo" || type === "finished") this.#hindsight.goTo(Infinity);
    if (!view.you) return;
    if (view.to_move.includes(view.you)) attention.ask(say.yourTurn);
    else if (type === "finished" && view.result) attention.ask(describeResult(view.result, view.you));
    if (rematch) go(sessionLink(rematch));
  }
}

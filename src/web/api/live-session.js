/** @import { Command, Notation, SessionEvent, View } from "./types.js" */
/** @import { Access } from "./sessions.js" */
import { applyEvent } from "./events.js";
import { ApiError, isRefusal } from "./http.js";
import { Pacer } from "./pacer.js";
import { noteServerTime } from "./server-time.js";
import { getSession } from "./sessions.js";
import { Socket } from "./socket.js";

const QUIET_MS = 2500;
const BUSY_RETRY_MS = 1000;

/**
 * @typedef {object} Listener
 * @property {(event?: SessionEvent) => void} onChange The view, the pending moves or the connection have changed.
 * @property {(event: SessionEvent) => number} pauseMs How long to leave the view as it is before this event.
 * @property {(error: ApiError) => void} onLost The session, or the seat, is gone for good.
 */

/** A session's view, kept current over a socket, and the commands sent to it. */
export class LiveSession {
  /** @type {Map<number, {message: object, resolve: () => void, reject: (error: Error) => void}>} */
  #unanswered = new Map();
  /** @type {{move: string, revision: number}[]} Sent, and not refused. */
  #moves = [];
  #lastCommandId = 0;
  #listener;
  #pacer;
  #socket;

  /**
   * @param {Access & {notation?: Notation}} access
   * @param {View} view
   * @param {Listener} listener
   * @param {AbortSignal} signal Closes the connection for good.
   */
  constructor(access, view, listener, signal) {
    const lost = new AbortController();
    const ended = AbortSignal.any([signal, lost.signal]);
    this.access = access;
    this.view = view;
    this.#listener = listener;
    this.#pacer = new Pacer((event) => {
      this.view = applyEvent(this.view, event);
      listener.onChange(event);
    }, listener.pauseMs);
    const { id, token, notation } = access;
    const probe = () =>
      getSession(access).catch((error) => {
        if (!isRefusal(error, "unauthorized", "forbidden", "not_found")) return;
        lost.abort();
        listener.onLost(error);
      });
    const host = {
      path: `/sessions/${id}/ws`,
      query: () => ({ token, notation, after: this.#lastSeq, legal_moves: true, presence: true }),
      quietMs: QUIET_MS,
      onMessage: (/** @type {any} */ message) => this.#receive(message),
      onConnection: () => this.#sendAgain(),
      probe,
    };
    this.#socket = new Socket(host, ended);
    ended.addEventListener("abort", () => {
      this.#pacer.take();
      for (const { reject } of this.#unanswered.values()) reject(ended.reason);
    });
  }

  get isConnected() {
    return this.#socket.isConnected;
  }

  /** Whether `view` is held back for the eye's sake. */
  get isBehind() {
    return this.#pacer.backlog.length > 0;
  }

  /** The viewer's moves that `view` does not have yet. */
  get pendingMoves() {
    return this.#moves.filter(({ revision }) => revision >= this.view.revision).map(({ move }) => move);
  }

  /** @param {string} move It follows any that are pending. Its `revision` makes it safe to send again. */
  async play(move) {
    const sent = { move, revision: this.view.revision + this.pendingMoves.length };
    this.#moves = [...this.#moves.filter(({ revision }) => revision >= this.view.revision), sent];
    await this.#send({ type: "move", ...sent }).catch((error) => {
      // The refusal of a move before it has been told already.
      if (!this.#moves.includes(sent)) return;
      this.#moves.splice(this.#moves.indexOf(sent));
      this.#listener.onChange();
      throw error;
    });
  }

  /** @param {Command} action Its `seq` makes it safe to send again, and no move that crosses it makes it stale. */
  act(action) {
    this.catchUp();
    return this.#send({ ...action, seq: this.#lastSeq });
  }

  catchUp() {
    this.view = this.#pacer.take().reduce(applyEvent, this.view);
    this.#listener.onChange();
  }

  get #lastSeq() {
    return (this.#pacer.backlog.at(-1) ?? this.view).seq;
  }

  /** @type {(command: Command) => Promise<void>} Settles with the server's answer. */
  #send(command) {
    const message = { ...command, id: ++this.#lastCommandId };
    this.#socket.send(message);
    return new Promise((resolve, reject) => this.#unanswered.set(message.id, { message, resolve, reject }));
  }

  #sendAgain() {
    for (const { message } of this.#unanswered.values()) this.#socket.send(message);
    this.#listener.onChange();
  }

  /** @param {any} message */
  #receive(message) {
    if (message.type === "error" && message.status === 503) setTimeout(() => this.#sendAgain(), BUSY_RETRY_MS);
    else if (message.type === "ack" || message.type === "error") {
      const command = this.#unanswered.get(message.id);
      this.#unanswered.delete(message.id);
      if (message.type === "ack") command?.resolve();
      else command?.reject(new ApiError(message));
    } else if (message.type === "state") {
      this.#pacer.take();
      this.view = message.session;
      this.#moves = [];
      this.#listener.onChange();
    } else if (message.type === "presence") {
      this.view = { ...this.view, connected: message.connected, claimable_at: message.claimable_at };
      this.#listener.onChange();
    } else if (message.seq > this.#lastSeq) {
      noteServerTime(message.at);
      this.#pacer.push(message);
    }
  }
}

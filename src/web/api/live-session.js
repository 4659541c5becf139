/** @import { Command, SessionEvent, View } from "./types.js" */
/** @import { Access } from "./rest.js" */
import { language } from "../text/language.js";
import { applyEvent } from "./events.js";
import { ApiError, apiUrl } from "./http.js";
import { Pacer } from "./pacer.js";
import { getSession } from "./rest.js";
import { noteServerTime } from "./server-time.js";

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
const HEARTBEAT_MS = 15000;

/**
 * @typedef {object} Listener
 * @property {(event?: SessionEvent) => void} onChange The view or the connection has changed.
 * @property {(event: SessionEvent) => number} pauseMs How long to leave the view as it is before this event.
 * @property {(error: ApiError) => void} onLost The session is gone for good.
 */

/** A session's view, kept current over the socket through lost connections and server restarts. */
export class LiveSession {
  /** False from a lost connection until the next one opens. */
  isConnected = true;
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Map<number, {text: string, resolve: () => void, reject: (error: Error) => void}>} */
  #unanswered = new Map();
  #lastCommandId = 0;
  #retryMs = FIRST_RETRY_MS;
  #isSilent = false;
  #listener;
  #signal;
  #pacer;

  /**
   * @param {Access} access
   * @param {View} view
   * @param {Listener} listener
   * @param {AbortSignal} signal Closes the connection for good.
   */
  constructor(access, view, listener, signal) {
    this.access = access;
    this.view = view;
    this.#listener = listener;
    this.#signal = signal;
    this.#pacer = new Pacer((event) => {
      this.view = applyEvent(this.view, event);
      listener.onChange(event);
    }, listener.pauseMs);
    const heartbeat = setInterval(() => this.#checkPulse(), HEARTBEAT_MS);
    signal.addEventListener("abort", () => {
      clearInterval(heartbeat);
      this.#pacer.take();
      this.#hangUp();
    });
    this.#connect();
  }

  /**
   * Settles with the server's answer. Until then, each new connection sends the command again,
   * which a move's `revision` and an action's `seq` make safe.
   * @param {Command} command
   * @returns {Promise<void>}
   */
  send(command) {
    const id = ++this.#lastCommandId;
    const text = JSON.stringify({ ...command, id, seq: command.type === "move" ? undefined : this.#lastSeq });
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(text);
    return new Promise((resolve, reject) => this.#unanswered.set(id, { text, resolve, reject }));
  }

  /** Whether `view` is held back for the eye's sake. */
  get isBehind() {
    return this.#pacer.backlog.length > 0;
  }

  catchUp() {
    this.view = this.#pacer.take().reduce(applyEvent, this.view);
    this.#listener.onChange();
  }

  get #lastSeq() {
    return (this.#pacer.backlog.at(-1) ?? this.view).seq;
  }

  #connect() {
    const { id, token } = this.access;
    const query = { token, after: this.#lastSeq, legal_moves: true, presence: true, lang: language };
    const url = apiUrl(`/sessions/${id}/ws`, query);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(url));
    this.#isSilent = false;
    socket.onopen = () => {
      this.isConnected = true;
      this.#retryMs = FIRST_RETRY_MS;
      for (const { text } of this.#unanswered.values()) socket.send(text);
      this.#listener.onChange();
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#reconnectSoon();
  }

  /** @param {any} message */
  #receive(message) {
    this.#isSilent = false;
    if (message.type === "ack" || message.type === "error") {
      const command = this.#unanswered.get(message.id);
      this.#unanswered.delete(message.id);
      if (message.type === "ack") command?.resolve();
      else command?.reject(new ApiError(message));
    } else if (message.type === "state") {
      this.#pacer.take();
      this.view = message.session;
      this.#listener.onChange();
    } else if (message.type === "presence") {
      // Changed in place, since a new view would count as a new position.
      Object.assign(this.view, { connected: message.connected, claimable_at: message.claimable_at });
      this.#listener.onChange();
    } else if (message.seq > this.#lastSeq) {
      noteServerTime(message.at);
      this.#pacer.push(message);
    }
  }

  /** A phone that changes network gets no close event: only silence tells. */
  #checkPulse() {
    if (!this.#socket) return;
    if (this.#isSilent) return this.#reconnectSoon();
    this.#isSilent = true;
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify({ type: "ping" }));
  }

  #hangUp() {
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  #reconnectSoon() {
    this.#hangUp();
    this.isConnected = false;
    this.#listener.onChange();
    // The jitter keeps a restarted server's clients from returning all at once.
    setTimeout(() => this.#reconnect(), this.#retryMs * (0.5 + Math.random()));
    this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
  }

  /** Browsers hide why a socket was refused, so REST is asked whether the session is still there. */
  async #reconnect() {
    const answer = await getSession(this.access).catch((/** @type {Error} */ error) => error);
    if (this.#signal.aborted) return;
    if (answer instanceof ApiError && [401, 404].includes(answer.status)) this.#listener.onLost(answer);
    else if (answer instanceof Error) this.#reconnectSoon();
    else this.#connect();
  }
}

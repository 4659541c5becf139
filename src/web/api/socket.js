import { language } from "../text/language.js";
import { apiUrl } from "./http.js";
import { backoffMs, patienceMs, sweepConnections } from "./transport.js";

/**
 * @typedef {object} SocketHost
 * @property {string} path
 * @property {() => Record<string, unknown>} query For each connection.
 * @property {number} quietMs After this much silence it asks for a sign of life.
 * @property {(message: any) => void} onMessage
 * @property {() => void} onConnection `isConnected` has changed, or a new connection has opened.
 * @property {() => Promise<unknown>} probe Browsers hide why a socket was refused, so this asks over REST.
 */

/** A socket that stays up through lost connections and server restarts. */
export class Socket {
  /** False from a lost connection until the next one opens. */
  isConnected = true;
  /** @type {WebSocket | undefined} */
  #socket;
  /** Connections since the last that was heard from. */
  #tries = 0;
  #timer = 0;
  #isOwedAnswer = false;
  #isProbing = false;
  #host;

  /**
   * @param {SocketHost} host
   * @param {AbortSignal} signal Closes it for good.
   */
  constructor(host, signal) {
    this.#host = host;
    if (signal.aborted) return;
    signal.addEventListener("abort", () => this.#hangUp());
    this.#connect();
  }

  /** @param {object} message Dropped if there is no connection. */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(message));
    this.#awaitAnswer();
  }

  #connect() {
    const url = apiUrl(this.#host.path, { ...this.#host.query(), lang: language });
    url.protocol = url.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(url));
    socket.onopen = () => {
      this.isConnected = true;
      this.#host.onConnection();
      this.send({ type: "ping" });
    };
    socket.onmessage = ({ data }) => {
      [this.#tries, this.#isOwedAnswer] = [0, false];
      this.#after(this.#host.quietMs, () => this.send({ type: "ping" }));
      this.#host.onMessage(JSON.parse(data));
    };
    socket.onclose = () => {
      this.#reconnect();
      if (this.#isProbing) return;
      this.#isProbing = true;
      this.#host.probe().finally(() => (this.#isProbing = false));
    };
    this.#awaitAnswer();
  }

  /** A phone that changes network gets no close event: only silence tells. */
  #awaitAnswer() {
    if (!this.#isOwedAnswer) this.#after(patienceMs(this.#tries), () => (sweepConnections(), this.#reconnect()));
    this.#isOwedAnswer = true;
  }

  /** @type {(ms: number, action: () => void) => void} */
  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    this.#isOwedAnswer = false;
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  #reconnect() {
    this.#hangUp();
    this.isConnected = false;
    this.#after(backoffMs(this.#tries++), () => this.#connect());
    this.#host.onConnection();
  }
}

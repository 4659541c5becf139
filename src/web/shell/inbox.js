// The player's own socket, which tells of challenges and of games that start or wait for a move, on any page.

/** @import { Challenge, Schemas } from "../api/types.js" */
import { account, adopt } from "../account.js";
import { getPlayer } from "../api/players.js";
import { Socket } from "../api/socket.js";
import { sessionLink } from "../links.js";
import { say } from "../text/language.js";
import { signed } from "../text/terms.js";
import { announce } from "../ui/notice.js";
import { redraw } from "../ui/screen.js";
import { go } from "../visit.js";
import { attention } from "./attention.js";

const QUIET_MS = 10000;

class Inbox {
  /** @type {Map<string, Challenge>} Open ones, to the player or from it. */
  challenges = new Map();
  /** @type {Set<string>} Sessions that have begun, and that the player has not looked at. */
  started = new Set();
  /** Rises whenever one of the player's games changes. */
  version = 0;
  /** @type {Map<string, string>} */
  #names = new Map();
  #closing = new AbortController();

  /** @param {string} [token] */
  constructor(token) {
    this.token = token;
    if (!token) return;
    const { signal } = this.#closing;
    const host = {
      path: "/players/me/ws",
      query: () => ({ token }),
      quietMs: QUIET_MS,
      onMessage: (/** @type {any} */ message) => this.#receive(message),
      onConnection: () => {},
      // The refusal of a token makes the client forget it.
      probe: () => getPlayer("me", signal).catch(() => {}),
    };
    new Socket(host, signal);
  }

  close() {
    this.#closing.abort();
  }

  /** @param {string} player */
  nameOf(player) {
    if (!this.#names.has(player)) {
      this.#names.set(player, "…");
      const learn = (/** @type {string} */ name) => (this.#names.set(player, name), redraw());
      getPlayer(player, this.#closing.signal).then(
        ({ name }) => learn(name),
        () => learn(say.guest),
      );
    }
    return this.#names.get(player) ?? "";
  }

  /** @param {Challenge} challenge */
  note(challenge) {
    const { id, status, from, session } = challenge;
    const [wasOpen, isMine] = [this.challenges.delete(id), from === account()?.id];
    if (status === "open") this.challenges.set(id, challenge);
    if (status === "open" && !isMine) attention.ask(say.challenged);
    if (status === "declined" && isMine) announce(say.challengeDeclined);
    // Never away from a board.
    if (wasOpen && isMine && session && !document.querySelector(".table")) go(sessionLink(session));
  }

  /** @param {Schemas["PlayerNotice"] | Schemas["PlayerState"] & {type: "state"} | {type: "pong"}} message */
  #receive(message) {
    if (message.type === "pong") return;
    if (message.type === "state") {
      this.challenges = new Map(message.challenges.map((challenge) => [challenge.id, challenge]));
      const { name, username } = message.player;
      const own = account();
      if (own && own.token === this.token && (own.name !== name || own.username !== username))
        adopt(message.player, own.token);
    } else if (message.type === "challenge") this.note(message.challenge);
    else if (message.type === "start") this.started.add(message.session);
    else if (message.type === "end") this.started.delete(message.session);
    else if (message.type === "turn") attention.ask(say.yourTurn);
    else if (message.type === "rating") announce(say.newRating(message.rating, signed(message.change)));
    this.version++;
    redraw();
  }
}

let current = new Inbox();

/** That of the present account. */
export function inbox() {
  const token = account()?.token;
  if (token !== current.token) {
    current.close();
    current = new Inbox(token);
  }
  return current;
}

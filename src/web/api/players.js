// The routes of players, seeks and challenges.

/** @import { Challenge, Player, Schemas } from "./types.js" */
import { request, requestJson, requestOnce } from "./http.js";

const LONG_POLL_MS = 5000;

/** @type {(name: string) => Promise<Schemas["SignedIn"]>} */
export const createGuest = (name) => requestJson("/players", { body: { name }, creates: true, outlivesPage: true });

/** @type {(id: string, signal?: AbortSignal) => Promise<Player>} With a signal, it outlives the page. */
export const getPlayer = (id, signal) =>
  requestJson(`/players/${id}`, { player: "if any", signal, outlivesPage: Boolean(signal) });

/** @type {(name: string) => Promise<Player>} */
export const rename = (name) => requestJson("/players/me", { method: "PATCH", body: { name }, player: "needed" });

/** @type {(login: Schemas["LoginRequest"]) => Promise<Player>} */
export const setLogin = (login) => requestJson("/players/me/login", { body: login, player: "needed", workMs: 2000 });

/** @type {(login: Schemas["SignInRequest"]) => Promise<Schemas["SignedIn"]>} */
export const createToken = (login) => requestJson("/tokens", { body: login, workMs: 2000 });

/** @type {(token: string) => Promise<unknown>} */
export const revokeToken = (token) => request("/players/me/tokens/current", { method: "DELETE", token });

/**
 * @param {string} id
 * @param {{game?: string, status?: string, cursor?: string, limit?: number}} query
 * @param {AbortSignal} [signal]
 * @returns {Promise<Schemas["GamePage"]>}
 */
export const listGamesOf = (id, query, signal) =>
  requestJson(`/players/${id}/sessions`, { query, player: "if any", signal });

/** @type {(game: string, cursor: string | undefined, signal: AbortSignal) => Promise<Schemas["Leaderboard"]>} */
export const getLeaderboard = (game, cursor, signal) =>
  requestJson(`/games/${game}/leaderboard`, { query: { cursor, limit: 20 }, player: "if any", signal });

/** @type {(seek: Schemas["SeekRequest"]) => Promise<Schemas["Seek"]>} */
export const createSeek = (seek) => requestJson("/seeks", { body: seek, player: "needed", creates: true });

/** @type {(id: string, signal: AbortSignal) => Promise<Schemas["Seek"]>} Waits a while for it to be matched. */
export const awaitSeek = (id, signal) =>
  requestJson(`/seeks/${id}`, { query: { wait_ms: LONG_POLL_MS }, player: "needed", workMs: LONG_POLL_MS, signal });

/** @type {(id: string) => Promise<void>} */
export const cancelSeek = (id) =>
  requestOnce(`/seeks/${id}`, { method: "DELETE", player: "needed", outlivesPage: true });

/** @type {(challenge: Schemas["ChallengeRequest"]) => Promise<Challenge>} */
export const createChallenge = (challenge) =>
  requestJson("/challenges", { body: challenge, player: "needed", creates: true });

/** @type {(id: string, answer: "accept" | "decline") => Promise<void>} */
export const answerChallenge = (id, answer) =>
  requestOnce(`/challenges/${id}/${answer}`, { method: "POST", player: "needed" });

/** @type {(id: string) => Promise<Challenge>} */
export const getChallenge = (id) => requestJson(`/challenges/${id}`, { player: "needed" });

/** @type {(id: string) => Promise<void>} */
export const cancelChallenge = (id) => requestOnce(`/challenges/${id}`, { method: "DELETE", player: "needed" });

// The routes of sessions.

/** @import { Analysis, GameRecord, NewSession, Notation, Question, Schemas, Summary, View } from "./types.js" */
import { SEARCH_MS } from "./games.js";
import { requestFile, requestJson } from "./http.js";

/** @typedef {{id: string, token?: string}} Access A session, and a seat's or a player's token if there is one. */

/** @type {(status: Summary["status"], cursor: string | undefined, signal: AbortSignal) => Promise<Schemas["SessionPage"]>} */
export const listSessions = (status, cursor, signal) =>
  requestJson("/sessions", { query: { status, cursor, limit: 10 }, signal });

/** @type {(session: NewSession) => Promise<View>} */
export const createSession = (session) => requestJson("/sessions", { body: session, player: "needed", creates: true });

/** @type {(access: Access, query?: {ply?: number, notation?: Notation}, signal?: AbortSignal) => Promise<View>} */
export const getSession = ({ id, token }, query, signal) => requestJson(`/sessions/${id}`, { token, query, signal });

/** @type {(id: string, notation?: Notation) => Promise<View>} A spectator's view at the very start. */
export async function getFirstView(id, notation) {
  const { events } = await requestJson(`/sessions/${id}/events`, { query: { after: 0, notation } });
  // No event carries the caller's own fields.
  return { you: null, legal_moves: [], ...events[0] };
}

/** @type {(id: string, guest: Schemas["JoinRequest"], player?: "needed") => Promise<View>} */
export const joinSession = (id, guest, player) => requestJson(`/sessions/${id}/join`, { body: guest, player });

/** @type {(access: Access, action: Schemas["ActionRequest"]) => Promise<View>} With a `seq`, which makes a repeat safe. */
export const actIn = ({ id, token }, action) => requestJson(`/sessions/${id}/actions`, { token, body: action });

/** @type {(access: Access, question: Question, notation: Notation | undefined, signal: AbortSignal) => Promise<Analysis>} */
export const askHint = ({ id, token }, question, notation, signal) =>
  requestJson(`/sessions/${id}/analysis`, { token, body: question, query: { notation }, signal, workMs: SEARCH_MS });

/** @type {(id: string) => Promise<GameRecord>} */
export const getRecord = (id) => requestJson(`/sessions/${id}/record`, { query: { format: "json" } });

/** @type {(access: Access, name: string, query: Record<string, unknown>) => Promise<File>} A record or a picture. */
export const getFile = ({ id, token }, name, query) => requestFile(`/sessions/${id}/${name}`, name, { token, query });

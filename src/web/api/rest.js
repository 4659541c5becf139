// One function for each route that the client calls.

/** @import { Analysis, Game, GameRecord, NewSession, Question, RecordEntry, Setup, State, Summary, View } from "./types.js" */
import { request, requestJson } from "./http.js";

/** @typedef {{id: string, token?: string}} Access A session, and a token unless one only watches. */

/** @returns {Promise<Game[]>} */
export const listGames = async () => (await requestJson("/games")).games;

/** @type {(game: string, setup: Setup) => Promise<Game>} */
export const describeGame = (game, { variant, options }) =>
  requestJson(`/games/${game}`, { query: { variant, ...options } });

/** @type {(game: string) => Promise<string>} */
export const randomLayout = async (game) => (await requestJson(`/games/${game}/layout`)).layout;

/** @type {(game: string, setup: Setup, notation?: string) => Promise<State>} */
export const playOut = (game, setup, notation) =>
  requestJson(`/games/${game}/position`, { body: setup, query: { notation } });

/** @type {(game: string, setup: Setup, question: Question, signal: AbortSignal) => Promise<Analysis>} */
export const analyse = (game, setup, question, signal) =>
  requestJson(`/games/${game}/analysis`, { body: { ...setup, ...question }, signal });

/** @type {(game: string, file: Blob, variant?: string) => Promise<RecordEntry[]>} */
export const readRecords = async (game, file, variant) =>
  (await requestJson(`/games/${game}/records`, { body: file, query: { variant } })).records;

/** @type {(status: Summary["status"]) => Promise<Summary[]>} */
export const listSessions = async (status) =>
  (await requestJson("/sessions", { query: { status, limit: 10 } })).sessions;

/** @type {(session: NewSession) => Promise<View & {tokens: Record<string, string>, owner_token: string}>} */
export const createSession = (session) => requestJson("/sessions", { body: session });

/** @type {(access: Access, query?: {ply?: number, notation?: string}) => Promise<View>} */
export const getSession = ({ id, token }, query) => requestJson(`/sessions/${id}`, { token, query });

/** @type {(id: string) => Promise<View>} A spectator's view at the very start, which the first event holds. */
export async function getFirstView(id) {
  const { events } = await requestJson(`/sessions/${id}/events`, { query: { after: 0 } });
  // No event carries the caller's own fields.
  return { you: null, legal_moves: [], ...events[0] };
}

/** @type {(id: string, guest: {seat?: string, name?: string, token?: string}) => Promise<View & {token: string}>} */
export const joinSession = (id, guest) => requestJson(`/sessions/${id}/join`, { body: guest });

/** @type {(access: Access, question: Question, signal: AbortSignal) => Promise<Analysis>} */
export const askHint = ({ id, token }, question, signal) =>
  requestJson(`/sessions/${id}/analysis`, { token, body: question, signal });

/**
 * @param {Access} access
 * @param {string} format
 */
export const getRecord = async ({ id, token }, format) =>
  fileOf(await request(`/sessions/${id}/record`, { token, query: { format } }));

/** @type {(game: string, record: GameRecord, format: string) => Promise<File>} */
export const writeRecord = async (game, record, format) =>
  fileOf(await request(`/games/${game}/record`, { body: record, query: { format } }));

/** @param {Response} response */
async function fileOf(response) {
  const name = response.headers.get("Content-Disposition")?.match(/filename="(.+)"/)?.[1];
  return new File([await response.blob()], name ?? "record");
}

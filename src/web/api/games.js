// The routes that need no session.

/** @import { Analysis, Game, GameRecord, Notation, Question, RecordEntry, Review, Schemas, Setup, State } from "./types.js" */
/** @import { Call } from "./http.js" */
import { ApiError, request, requestFile, requestJson } from "./http.js";

/** An analysis may wait its turn for a core. */
export const SEARCH_MS = 8000;

/** @type {Map<string, any>} What cannot change while the page is open. */
const known = new Map();

/** @type {(path: string, query?: Call["query"]) => Promise<any>} */
async function lasting(path, query) {
  const key = JSON.stringify([path, query]);
  if (!known.has(key)) known.set(key, await requestJson(path, { query }));
  return known.get(key);
}

/** @returns {Promise<Game[]>} */
export const listGames = async () => (await lasting("/games")).games;

/** @type {(game: string, setup?: Setup) => Promise<Game>} */
export const describeGame = (game, { variant, options } = {}) =>
  lasting(`/games/${game}`, { variant: variant ?? undefined, ...options });

/** @type {(game: string) => Promise<string>} */
export const randomLayout = async (game) => (await requestJson(`/games/${game}/layout`)).layout;

/** @type {(game: string, setup: Schemas["SetupRequest"], notation?: Notation, signal?: AbortSignal) => Promise<State>} */
export const playOut = (game, setup, notation, signal) =>
  requestJson(`/games/${game}/position`, { body: setup, query: { notation }, signal });

/** @type {(game: string, asked: Setup & Question, notation: Notation | undefined, signal: AbortSignal) => Promise<Analysis>} */
export const analyse = (game, asked, notation, signal) =>
  requestJson(`/games/${game}/analysis`, { body: asked, query: { notation }, signal, workMs: SEARCH_MS });

/** @type {(game: string, setup: Setup, notation: Notation | undefined, signal: AbortSignal) => Promise<Schemas["Exploration"]>} */
export const explore = (game, setup, notation, signal) =>
  requestJson(`/games/${game}/explorer`, { body: setup, query: { notation }, signal });

/** @type {(game: string, file: Blob, variant?: string) => Promise<RecordEntry[]>} */
export const readRecords = async (game, file, variant) =>
  (await requestJson(`/games/${game}/records`, { body: file, query: { variant }, workMs: file.size / 200 })).records;

/** @type {(game: string, record: GameRecord, format: string, notation?: Notation) => Promise<File>} */
export const writeRecord = (game, record, format, notation) =>
  requestFile(`/games/${game}/record`, game, { body: record, query: { format, notation } });

/** @type {(game: string, setup: Setup, name: string, side: string) => Promise<File>} `name` is `board.png` or `game.gif`. */
export const drawPicture = (game, setup, name, side) =>
  requestFile(`/games/${game}/${name}`, `${game}-${name}`, { body: setup, query: { side } });

/**
 * @param {{session: string} | {game: string, setup: Setup}} subject
 * @param {Notation | undefined} notation
 * @param {(share: number) => void} onProgress From 0 to 1.
 * @returns {Promise<Review>}
 */
export async function review(subject, notation, onProgress) {
  const follow = () => (/** @type {Uint8Array} */ chunk) => {
    const [, done, total] = new TextDecoder().decode(chunk).match(/"done":(\d+),"total":(\d+)/) ?? [];
    if (done) onProgress(Number(done) / Number(total));
  };
  const call = { query: { progress: true, notation }, workMs: SEARCH_MS, follow };
  const { body } = await ("session" in subject
    ? request(`/sessions/${subject.session}/review`, call)
    : request(`/games/${subject.game}/review`, { ...call, body: subject.setup }));
  const last = JSON.parse((await body.text()).trim().split("\n").at(-1) ?? "");
  if (last.type === "error") throw new ApiError(last.error);
  return last.review;
}

// What this browser remembers. Tokens live here and never in the address, so every link is safe to share.

/**
 * @typedef {{token: string, game: string, since: number}} HeldSeat
 * @typedef {object} Remembered
 * @property {Record<string, HeldSeat>} seats By session.
 * @property {{session: string, layout: string}} draft A Junqi layout that is not sent yet.
 * @property {{session: string, token: string}} joining The token of the last join, whose reply may have been lost.
 * @property {string} name
 * @property {string} game
 * @property {number} level
 * @property {string} language
 * @property {string} notation
 * @property {string} apiKey
 */

/** Stands in where the browser refuses storage; it lasts until a reload. */
const fallback = new Map();

/**
 * @template {keyof Remembered} Key
 * @param {Key} key
 * @returns {Remembered[Key] | undefined}
 */
export function recall(key) {
  try {
    return fallback.get(key) ?? JSON.parse(localStorage.getItem(`qiyuan.${key}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @template {keyof Remembered} Key
 * @param {Key} key
 * @param {Remembered[Key]} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`qiyuan.${key}`, JSON.stringify(value));
  } catch {
    fallback.set(key, value);
  }
}

/** @type {(session: string, game: string, token: string) => void} */
export const holdSeat = (session, game, token) =>
  remember("seats", { [session]: { token, game, since: Date.now() }, ...recall("seats") });

/** @param {string} session */
export function releaseSeat(session) {
  const seats = { ...recall("seats") };
  delete seats[session];
  remember("seats", seats);
}

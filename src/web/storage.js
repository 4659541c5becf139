// What this browser remembers. Tokens live here and never in the address, so every link is safe to share.

/** @import { Notation } from "./api/types.js" */

/**
 * @typedef {{id: string, token: string, name: string, username?: string | null}} Account
 * @typedef {{ply: number, point: string, piece: string}} Guess About the piece that stood there after that many moves.
 * @typedef {object} Remembered
 * @property {Account | null} account
 * @property {Account | null} guest Whoever played here before the present account signed in.
 * @property {Record<string, {token: string, game: string, since: number}>} seats Held with no account, by session.
 * @property {Record<string, {token: string, name: string}>} tournaments Those made here, with their owner's token.
 * @property {Record<string, string>} drafts Junqi layouts that are not sent yet, by session.
 * @property {Record<string, string>} layouts Saved ones, by name.
 * @property {Record<string, Guess[]>} guesses By session.
 * @property {{session: string, token: string}} joining The token of the last join, whose reply may have been lost.
 * @property {string} name
 * @property {string} game
 * @property {number} level
 * @property {string} language
 * @property {Notation} notation
 * @property {boolean} sound
 * @property {boolean} notifications
 * @property {boolean} explorer
 * @property {string} apiKey
 */

/** Drafts and guesses are kept for this many sessions. */
const RECENT_SESSIONS = 50;

/** Stands in where the browser refuses storage; it lasts until a reload. */
const fallback = new Map();

/**
 * @template {keyof Remembered} Key
 * @param {Key} key
 * @returns {NonNullable<Remembered[Key]> | undefined}
 */
export function recall(key) {
  try {
    const value = fallback.has(key) ? fallback.get(key) : JSON.parse(localStorage.getItem(`qiyuan.${key}`) ?? "null");
    return value ?? undefined;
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

/**
 * Sets one entry of a table, or with no value removes it.
 * @template {"seats" | "tournaments" | "drafts" | "layouts" | "guesses"} Key
 * @param {Key} key
 * @param {string} name
 * @param {Remembered[Key][string]} [value]
 */
export function rememberEntry(key, name, value) {
  const others = Object.entries(recall(key) ?? {}).filter(([other]) => other !== name);
  const kept = key === "drafts" || key === "guesses" ? others.slice(-RECENT_SESSIONS) : others;
  remember(key, /** @type {any} */ (Object.fromEntries(value ? [...kept, [name, value]] : kept)));
}

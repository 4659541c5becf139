/** @import { Problem } from "./types.js" */
import { language } from "../text/language.js";
import { noteServerTime } from "./server-time.js";

/** A refusal by the server, over REST or the socket. */
export class ApiError extends Error {
  /** @param {Problem} problem */
  constructor({ status, code, detail }) {
    super(detail);
    this.status = status;
    this.code = code;
  }
}

/** The page replaces these to keep a key, and to ask for one when the server wants it. */
export const apiKey = {
  /** @type {() => string | undefined} */
  current: () => undefined,
  /** @type {() => Promise<boolean>} Whether there is a new key to try. */
  renew: async () => false,
};

/**
 * @typedef {object} Call
 * @property {string} [method]
 * @property {Record<string, unknown>} [query]
 * @property {object} [body] A Blob goes as it is, anything else as JSON.
 * @property {string} [token]
 * @property {AbortSignal} [signal]
 */

/**
 * @param {string} path
 * @param {Call["query"]} query Undefined values are left out.
 */
export function apiUrl(path, query = {}) {
  const url = new URL(`v1${path}`, location.href);
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined) url.searchParams.set(name, String(value));
  }
  return url;
}

/**
 * @param {string} path
 * @param {Call} call
 * @returns {Promise<Response>}
 */
export async function request(path, call = {}) {
  const { body, method = body ? "POST" : "GET", query, token, signal } = call;
  const headers = new Headers({ "Accept-Language": language });
  const key = apiKey.current();
  if (token) headers.set("Authorization", `Bearer ${token}`);
  else if (key) headers.set("X-Api-Key", key);
  const content = body instanceof Blob ? body : JSON.stringify(body);
  const response = await fetch(apiUrl(path, query), { method, headers, signal, body: content });
  noteServerTime(response.headers.get("Date"));
  if (response.ok) return response;
  if (response.status === 401 && !token && (await apiKey.renew())) return request(path, call);
  // A proxy's error page is not a problem document.
  const fallback = { status: response.status, code: "unavailable", detail: `HTTP ${response.status}` };
  throw new ApiError(await response.json().catch(() => fallback));
}

/**
 * @param {string} path
 * @param {Call} [call]
 */
export async function requestJson(path, call) {
  return (await request(path, call)).json();
}

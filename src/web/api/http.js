// Every request is tried until it is answered or its page is left. Each is safe to repeat, or carries a key that makes it so.

/** @import { Problem } from "./types.js" */
import { language } from "../text/language.js";
import { visit } from "../visit.js";
import { noteServerTime } from "./server-time.js";
import { backoffMs, exchange, patienceMs, pause, sweepConnections } from "./transport.js";

const PASSING_STATUSES = [408, 429, 502, 503, 504];
/** A refusal that will last longer is shown, and not waited out. */
const LONGEST_WAIT_S = 5;
const SLOWEST_UPLOAD_BYTES_PER_MS = 20;

/** A refusal by the server, over REST or the socket. */
export class ApiError extends Error {
  /**
   * @param {Problem & Record<string, any>} problem
   * @param {boolean} followsLoss Whether an earlier try got no answer, and so may have been carried out.
   */
  constructor(problem, followsLoss = false) {
    super(problem.detail);
    this.problem = problem;
    this.code = problem.code;
    this.followsLoss = followsLoss;
  }
}

/** @type {(error: unknown, ...codes: Problem["code"][]) => error is ApiError} */
export const isRefusal = (error, ...codes) => error instanceof ApiError && codes.includes(error.code);

/** What the page supplies. */
export const caller = {
  /** @type {() => string | undefined} */
  apiKey: () => undefined,
  /** @type {(isNeeded: boolean) => Promise<string | undefined>} */
  playerToken: async () => undefined,
  /** @type {(reason: string, token?: string) => Promise<boolean>} After a 401: whether there are new credentials to try. */
  renew: async () => false,
  /** `network.isStruggling` has changed. */
  onNetwork: () => {},
};

const retrying = new Set();

export const network = {
  get isStruggling() {
    return retrying.size > 0;
  },
};

/**
 * @typedef {object} Call
 * @property {string} [method]
 * @property {Record<string, unknown>} [query]
 * @property {object} [body] A Blob goes as it is, anything else as JSON.
 * @property {string} [token]
 * @property {"needed" | "if any"} [player] Sends the player's token.
 * @property {boolean} [creates] Gives it an idempotency key.
 * @property {number} [workMs] How long the server may rightly take.
 * @property {AbortSignal} [signal]
 * @property {boolean} [outlivesPage]
 * @property {() => (chunk: Uint8Array) => void} [follow] Makes a reader for each try's reply, as it comes.
 */

export const randomToken = () => crypto.getRandomValues(new BigUint64Array(4)).join("-");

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

/** @type {(token?: string, idempotencyKey?: string) => Headers} */
function headersOf(token, idempotencyKey) {
  const headers = {
    "Accept-Language": language,
    Authorization: token && `Bearer ${token}`,
    "X-Api-Key": caller.apiKey(),
    "Idempotency-Key": idempotencyKey,
  };
  return new Headers(/** @type {[string, string][]} */ (Object.entries(headers).filter(([, value]) => value)));
}

/** @type {(response: Response, body: Blob) => Promise<Problem>} A proxy's error page is no problem document. */
async function problemOf({ status, headers }, body) {
  if (headers.get("Content-Type")?.includes("problem+json")) return JSON.parse(await body.text());
  return { status, code: "internal", reason: "proxy", title: "", detail: `HTTP ${status}` };
}

/** @type {(path: string, call?: Call) => Promise<{response: Response, body: Blob}>} */
export async function request(path, call = {}) {
  const { body, method = body ? "POST" : "GET", query, workMs = 0 } = call;
  const signal = AbortSignal.any([call.signal ?? [], call.outlivesPage ? [] : visit.signal].flat());
  const content = body && (body instanceof Blob ? body : new Blob([JSON.stringify(body)]));
  const allowanceMs = workMs + (content?.size ?? 0) / SLOWEST_UPLOAD_BYTES_PER_MS;
  const [idempotencyKey, self] = [call.creates ? randomToken() : undefined, Symbol()];
  try {
    for (let tries = 0; ;) {
      const token = call.token ?? (call.player && (await caller.playerToken(call.player === "needed")));
      const init = { method, body: content, headers: headersOf(token, idempotencyKey), signal };
      const answer = await exchange(apiUrl(path, query), init, allowanceMs + patienceMs(tries), call.follow?.()).catch(
        (/** @type {Error} */ error) => error,
      );
      signal.throwIfAborted();
      let waitS = 0;
      if (!(answer instanceof Error)) {
        const { response } = answer;
        noteServerTime(response.headers.get("Date"));
        if (response.ok) return answer;
        const problem = await problemOf(response, answer.body);
        const isRenewed = response.status === 401 && (await caller.renew(problem.reason, token));
        // Only the player's own token can be replaced.
        if (isRenewed && !(call.token && problem.reason.includes("token"))) continue;
        waitS = Number(response.headers.get("Retry-After"));
        if (!PASSING_STATUSES.includes(response.status) || waitS > LONGEST_WAIT_S)
          throw new ApiError(problem, tries > 0);
      }
      retrying.add(self);
      caller.onNetwork();
      if (answer instanceof Error && answer.name === "TimeoutError") await sweepConnections();
      await pause(Math.max(1000 * waitS || 0, backoffMs(tries++)), signal);
    }
  } finally {
    if (retrying.delete(self)) caller.onNetwork();
  }
}

/** @type {(path: string, call?: Call) => Promise<any>} */
export async function requestJson(path, call) {
  return JSON.parse(await (await request(path, call)).body.text());
}

/** @type {(path: string, name: string, call?: Call) => Promise<File>} `name` is for a reply that gives none. */
export async function requestFile(path, name, call) {
  const { response, body } = await request(path, { workMs: 5000, ...call });
  const given = response.headers.get("Content-Disposition")?.match(/filename="(.+)"/)?.[1];
  return new File([body], given ?? name, { type: response.headers.get("Content-Type") ?? "" });
}

/**
 * For a command that a repeat finds already done, which the server then refuses.
 * @type {(path: string, call: Call) => Promise<void>}
 */
export async function requestOnce(path, call) {
  await request(path, call).catch((error) => {
    if (!(isRefusal(error, "not_found", "wrong_status", "seat_taken") && error.followsLoss)) throw error;
  });
}

// One try at a request. A dead connection gives no error, so silence is what ends it.

/** How many connections a browser keeps open to one server. */
const POOL_SIZE = 6;
const PROBE_MS = 1500;

/**
 * @param {URL} url
 * @param {RequestInit & {signal: AbortSignal}} init
 * @param {number} patienceMs The longest silence, before the reply or within it.
 * @param {(chunk: Uint8Array) => void} [onChunk]
 * @returns {Promise<{response: Response, body: Blob}>} Rejects with a `TimeoutError` after silence.
 */
export async function exchange(url, init, patienceMs, onChunk) {
  const watchdog = new AbortController();
  let timer = 0;
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(() => watchdog.abort(new DOMException("no answer", "TimeoutError")), patienceMs);
  };
  try {
    wait();
    const response = await fetch(url, { ...init, signal: AbortSignal.any([init.signal, watchdog.signal]) });
    const reader = response.body?.getReader();
    const chunks = [];
    for (wait(); reader; wait()) {
      const { value } = await reader.read();
      if (!value) break;
      chunks.push(value);
      if (response.ok) onChunk?.(value);
    }
    return { response, body: new Blob(chunks) };
  } finally {
    clearTimeout(timer);
  }
}

/** @type {Promise<unknown> | undefined} */
let sweep;

/** When one idle connection has died, so have the others. Giving up a request on each closes them all at once. */
export function sweepConnections() {
  const probe = () => fetch("healthz", { cache: "no-store", signal: AbortSignal.timeout(PROBE_MS) });
  return (sweep ??= Promise.allSettled(Array.from({ length: POOL_SIZE }, probe)).finally(() => (sweep = undefined)));
}

/** @type {(ms: number, signal: AbortSignal) => Promise<void>} Ends early if `signal` aborts. */
export const pause = (ms, signal) =>
  new Promise((resolve) => {
    if (signal.aborted) resolve();
    signal.addEventListener("abort", () => resolve());
    setTimeout(resolve, ms);
  });

/** @type {(tries: number) => number} The jitter keeps a restarted server's clients from returning all at once. */
export const backoffMs = (tries) => Math.min(250 * 2 ** tries, 3000) * (0.5 + Math.random());

/** @type {(tries: number) => number} It grows, in case the network is only slow. */
export const patienceMs = (tries) => 2500 * 2 ** Math.min(tries >> 1, 3);

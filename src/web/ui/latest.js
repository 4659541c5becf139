import { visit } from "../visit.js";
import { redraw, redrawIn } from "./screen.js";

/**
 * The answer to the question that was asked last. Drawing asks it, and the screen is drawn again when it comes.
 * @template Value
 */
export class Latest {
  /** @type {Value | undefined} The last answer, perhaps to an earlier question. */
  value;
  /** @type {unknown} Why the present question was refused. */
  error;
  /** @type {string | undefined} */
  #asked;
  /** @type {string | undefined} */
  #answered;
  #settledAt = Infinity;
  #loading = new AbortController();
  #visit = visit.signal;

  /**
   * @param {unknown} question Anything that JSON can tell apart.
   * @param {(signal: AbortSignal) => Promise<Value>} load
   * @param {number} [refreshMs] How long an answer stays fresh while the tab is in sight.
   * @returns {Value | undefined} Nothing until this very question is answered.
   */
  get(question, load, refreshMs) {
    const key = JSON.stringify(question);
    const freshMs = this.#settledAt + (refreshMs ?? Infinity) - performance.now();
    if (key !== this.#asked || (freshMs <= 0 && !document.hidden)) this.#ask(key, load);
    else if (freshMs > 0 && freshMs < Infinity) redrawIn(freshMs);
    return key === this.#answered ? this.value : undefined;
  }

  /** @type {(question: unknown, value: Value) => void} For an answer that the page waited for before it opened. */
  assume(question, value) {
    this.#asked = this.#answered = JSON.stringify(question);
    [this.value, this.#settledAt] = [value, performance.now()];
  }

  /** Asks again at the next `get`. */
  forget() {
    this.#loading.abort();
    this.#asked = this.error = undefined;
  }

  /** @type {(key: string, load: (signal: AbortSignal) => Promise<Value>) => Promise<void>} */
  async #ask(key, load) {
    // A page stays on the screen until the next is ready.
    if (this.#visit.aborted) return;
    this.forget();
    const { signal } = (this.#loading = new AbortController());
    [this.#asked, this.#settledAt] = [key, Infinity];
    const [outcome] = await Promise.allSettled([load(signal)]);
    if (signal.aborted || this.#visit.aborted) return;
    if (outcome.status === "fulfilled") [this.value, this.#answered] = [outcome.value, key];
    else this.error = outcome.reason;
    this.#settledAt = performance.now();
    redraw();
  }
}

/** @import { SessionEvent } from "./types.js" */

/** Spaces events out, since an AI can move far faster than the eye can follow. */
export class Pacer {
  /** @type {SessionEvent[]} Received, and not delivered yet. */
  backlog = [];
  #lastDeliveryAt = performance.now();
  #timer = 0;
  #deliver;
  #pauseMs;

  /**
   * @param {(event: SessionEvent) => void} deliver
   * @param {(event: SessionEvent) => number} pauseMs How long the event before this one stays on show.
   */
  constructor(deliver, pauseMs) {
    this.#deliver = deliver;
    this.#pauseMs = pauseMs;
  }

  /** @param {SessionEvent} event */
  push(event) {
    this.backlog.push(event);
    this.#drain();
  }

  /** Removes and returns the backlog. */
  take() {
    clearTimeout(this.#timer);
    return this.backlog.splice(0);
  }

  #drain() {
    clearTimeout(this.#timer);
    while (this.backlog.length > 0) {
      const waitMs = this.#lastDeliveryAt + this.#pauseMs(this.backlog[0]) - performance.now();
      if (waitMs > 0) {
        this.#timer = setTimeout(() => this.#drain(), waitMs);
        return;
      }
      this.#lastDeliveryAt = performance.now();
      this.#deliver(/** @type {SessionEvent} */ (this.backlog.shift()));
    }
  }
}

import { redraw } from "../ui/screen.js";

/** Moves outside a session, which go to the server one at a time. Each shows as pending until it is answered. */
export class MoveQueue {
  /** @type {string[]} */
  pending = [];
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  #send;

  /** @param {(move: string) => Promise<() => void>} send Gives what puts its answer on the screen. */
  constructor(send) {
    this.#send = send;
  }

  /** @param {string} move */
  async play(move) {
    const queue = this.pending;
    queue.push(move);
    const turn = async () => {
      // A move before it was refused.
      if (queue !== this.pending) return;
      try {
        (await this.#send(move))();
        queue.shift();
      } catch (error) {
        this.pending = [];
        throw error;
      } finally {
        redraw();
      }
    };
    await (this.#last = this.#last.then(turn, turn));
  }
}

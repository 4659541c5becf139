/** @import { Pieces, State } from "../api/types.js" */
/** @import { Mark } from "../board/marks.js" */

/** @type {(move: string) => string[]} The points that a move names, in order: `d2-d3xa1` has three. */
export const pointsOf = (move) => move.match(/[a-z]\d+/g) ?? [];

/** Turns picked points into a move by matching them against the server's legal moves. */
export class MovePicker {
  /** @type {string[]} */
  #picked = [];
  /** @type {string | undefined} A placement that waits for a second tap. */
  #unconfirmed;
  #board;
  #mover;
  #moves;

  /** @param {State} state */
  constructor({ board, to_move: [mover], legal_moves: legalMoves }) {
    this.#board = board;
    this.#mover = mover;
    this.#moves = legalMoves.map((text) => ({ text, points: pointsOf(text) }));
  }

  /**
   * @param {string} point
   * @param {boolean} isRough Whether a placement should wait for a second tap.
   * @returns {string | undefined} A move to send. It may be illegal, so that the server can say why.
   */
  pick(point, isRough) {
    const [before, owner] = [this.#picked, this.#board[point]?.seat];
    const [wasRemoving, unconfirmed] = [this.#isRemoving(), this.#unconfirmed];
    const isPlacing = this.#moves.some(({ points }) => points.length > 0 && !this.#board[points[0]]);
    this.cancel();
    if (isRough && isPlacing && !owner && unconfirmed !== point) {
      this.#unconfirmed = point;
      return;
    }
    const picked = [...before, point];
    const matches = this.#startingWith(picked);
    const whole = matches.find(({ points }) => points.length === picked.length);
    if (whole) return whole.text;
    if (matches.length > 0) this.#picked = picked;
    else if (wasRemoving) {
      if (!owner || owner === this.#mover) return;
      this.#picked = before;
      return `${before.join("-")}x${point}`;
    } else if (isPlacing) return owner ? undefined : point;
    else if (owner === this.#mover) this.#picked = before[0] === point ? [] : [point];
    else if (before.length > 0) return picked.join("-");
  }

  cancel() {
    this.#picked = [];
    this.#unconfirmed = undefined;
  }

  /** What the player has yet to do, when it needs saying. */
  get step() {
    if (this.#unconfirmed) return "confirm";
    return this.#isRemoving() ? "remove" : undefined;
  }

  /** @returns {Pieces} The board, with a man who closes a mill already in his place. */
  get pieces() {
    if (!this.#isRemoving()) return this.#board;
    const others = Object.entries(this.#board).filter(([point]) => point !== this.#picked[0]);
    return { ...Object.fromEntries(others), [this.#picked[this.#picked.length - 1]]: this.#newPiece() };
  }

  /** @returns {Mark[]} */
  get marks() {
    if (this.#unconfirmed) return [{ kind: "ghost", point: this.#unconfirmed, piece: this.#newPiece() }];
    const last = this.#picked.at(-1);
    if (!last) return [];
    const taking = this.#isRemoving() ? "removable" : "capture";
    const targets = new Set(this.#startingWith(this.#picked).map(({ points }) => points[this.#picked.length]));
    /** @type {(point: string) => Mark} */
    const target = (point) => ({ kind: this.#board[point] ? taking : "target", point });
    return [{ kind: "selected", point: last }, ...[...targets].map(target)];
  }

  #newPiece() {
    return { seat: this.#mover, piece: "stone" };
  }

  /** @param {string[]} picked */
  #startingWith(picked) {
    return this.#moves.filter(({ points }) => picked.every((point, index) => points[index] === point));
  }

  #isRemoving() {
    const prefix = `${this.#picked.join("-")}x`;
    return this.#moves.some(({ text }) => text.startsWith(prefix));
  }
}

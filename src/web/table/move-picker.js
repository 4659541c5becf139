/** @import { Piece, Pieces, State } from "../api/types.js" */
/** @import { Mark } from "../board/marks.js" */

/** @type {(move: string) => string[]} The points that a move names, in order: `d2-d3xa1` has three. */
export const pointsOf = (move) => move.match(/[a-z]\d+/g) ?? [];

/** @type {(move: string) => {from?: string, to?: string, removal?: string}} `from` is absent for a placement. */
export function partsOf(move) {
  const [step, removal] = move.split("x");
  const points = pointsOf(step);
  return { to: points.pop(), from: points.pop(), removal };
}

/** @type {(state: State) => Piece} */
const newPiece = ({ details, to_move: [mover] }) => ({ seat: details.opening?.stone ?? mover, piece: "stone" });

/** @type {(state: State, moves: string[]) => Pieces} A guess at the board, until the server has answered. */
export function boardAfter(state, moves) {
  const board = moves.length > 0 ? { ...state.board } : state.board;
  for (const { from, to, removal } of moves.map(partsOf)) {
    if (!to || (from && !board[from])) continue;
    board[to] = from ? board[from] : newPiece(state);
    for (const point of [from, removal]) if (point && point !== to) delete board[point];
  }
  return board;
}

/** Turns picked points into a move by matching them against the server's legal moves. */
export class MovePicker {
  /** @type {string[]} */
  #picked = [];
  /** @type {string | undefined} A placement that waits for a second tap. */
  #unconfirmed;
  #state;
  #prefix;
  #moves;

  /**
   * @param {State} state
   * @param {string} prefix What comes before the point in the moves that are meant, such as `offer-`.
   */
  constructor(state, prefix) {
    this.#state = state;
    this.#prefix = prefix;
    const moves = state.legal_moves.map((text) => ({ text, points: pointsOf(text) }));
    this.#moves = moves.filter(({ text, points }) => points.length > 0 && text.startsWith(prefix + points[0]));
  }

  /** @param {string} point */
  mayLift(point) {
    const { board, to_move: movers } = this.#state;
    return (
      board[point]?.seat === movers[0] && !this.#isRemoving() && this.#moves.some(({ points }) => board[points[0]])
    );
  }

  /**
   * @param {string} point
   * @param {boolean} isRough Whether a placement should wait for a second tap.
   * @returns {string | undefined} A move to send. It may be illegal, so that the server can say why.
   */
  pick(point, isRough) {
    const { board, to_move: movers } = this.#state;
    const [before, owner, mayLift] = [this.#picked, board[point]?.seat, this.mayLift(point)];
    const [wasRemoving, unconfirmed] = [this.#isRemoving(), this.#unconfirmed];
    const isPlacing = before.length === 0 && !owner && this.#moves.some(({ points }) => !board[points[0]]);
    this.cancel();
    if (isRough && isPlacing && unconfirmed !== point) {
      this.#unconfirmed = point;
      return;
    }
    const picked = [...before, point];
    const matches = this.#startingWith(picked);
    const whole = matches.find(({ points }) => points.length === picked.length);
    if (whole) return whole.text;
    if (matches.length > 0) this.#picked = picked;
    else if (wasRemoving) {
      if (!owner || owner === movers[0]) return;
      this.#picked = before;
      return `${before.join("-")}x${point}`;
    } else if (isPlacing) return this.#prefix + point;
    else if (mayLift) this.#picked = before[0] === point ? [] : [point];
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
    return boardAfter(this.#state, this.#isRemoving() ? [this.#picked.join("-")] : []);
  }

  /** @returns {Mark[]} */
  get marks() {
    if (this.#unconfirmed) return [{ kind: "ghost", point: this.#unconfirmed, piece: newPiece(this.#state) }];
    const last = this.#picked.at(-1);
    if (!last) return [];
    const taking = this.#isRemoving() ? "removable" : "capture";
    const targets = new Set(this.#startingWith(this.#picked).map(({ points }) => points[this.#picked.length]));
    /** @type {(point: string) => Mark} */
    const target = (point) => ({ kind: this.#state.board[point] ? taking : "target", point });
    return [{ kind: "selected", point: last }, ...[...targets].map(target)];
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

/** @import { Game, Schemas, Setup, State } from "../api/types.js" */
/** @import { Child } from "../ui/dom.js" */
import { playOut } from "../api/games.js";
import { tryPuzzle } from "../api/puzzles.js";
import { kitOf } from "../games/kits.js";
import { studyLink } from "../links.js";
import { drawMoves } from "../table/move-list.js";
import { MoveQueue } from "../table/move-queue.js";
import { notationOf, readable } from "../table/notation.js";
import { adviceMarks } from "../table/standing.js";
import { Table } from "../table/table.js";
import { say } from "../text/language.js";
import { describeRating, seatName, signed } from "../text/terms.js";
import { command } from "../ui/commands.js";
import { button, linkButton } from "../ui/dom.js";
import { sound } from "../ui/sound.js";

/** An attempt at a puzzle, which the server judges turn by turn. */
export class Solver {
  title = say.puzzles;
  /** @type {string | undefined} The player's, once this puzzle has changed it. */
  rating;
  /** @type {string[]} The solver's turns that were right. */
  #turns = [];
  /** @type {string[]} The first part of a turn of several moves. */
  #begun = [];
  /** @type {Schemas["PuzzleStatus"]} */
  #status = "continue";
  /** @type {string[] | undefined} */
  #solution;
  #queue = new MoveQueue((move) => this.#send(move));
  /** @type {State} */
  #state;
  /** @type {State} Before the turn in hand. */
  #before;
  #game;
  #setup;
  #table;
  #host;

  /**
   * @param {Game} game
   * @param {Setup} setup
   * @param {State} state
   * @param {{id?: string, onward: Child, drawPanels: (solver: Solver) => Child}} host With no `id`, it is from a review.
   */
  constructor(game, setup, state, host) {
    this.#game = game;
    this.#setup = setup;
    this.#state = this.#before = state;
    this.#table = new Table(game, state.to_move[0]);
    this.#host = host;
  }

  get isOver() {
    return Boolean(this.#solution) || this.#status === "solved";
  }

  draw() {
    const [state, you] = [this.#state, this.#before.to_move[0]];
    const answer = this.#status !== "solved" && this.#solution?.[2 * this.#turns.length];
    const listed = state.moves.map((move, index) => ({
      ply: index + 1,
      text: state.notated_moves?.[index] ?? readable(move),
      isCurrent: index + 1 === state.ply,
      show: () => {},
    }));
    return this.#table.draw({
      state,
      rules: this.#setup,
      session: { you },
      pending: this.#queue.pending,
      play: this.#status === "continue" && !this.isOver ? (move) => this.#queue.play(move) : undefined,
      marks: answer ? adviceMarks(answer) : [],
      headline: answer ? say.theAnswer : this.#status === "continue" ? this.#task(you) : say.attempts[this.#status],
      tone: this.#status === "solved" ? "good" : this.#status === "wrong" && !answer ? "urgent" : undefined,
      actions: () => this.#drawActions(),
      moves: drawMoves(listed),
      panels: this.#host.drawPanels(this),
    });
  }

  /** @param {string} seat */
  #task(seat) {
    if (this.#turns.length > 0) return say.attempts.continue;
    return this.#host.id ? say.findTheWin(seatName(seat)) : say.findBetter(seatName(seat));
  }

  #drawActions() {
    if (!this.isOver) {
      const retry = () => ([this.#state, this.#status] = [this.#before, "continue"]);
      return [
        this.#status === "wrong" && button(say.tryAgain, retry, { class: "primary" }),
        command(say.showAnswer, () => this.#giveUp()),
      ];
    }
    const moves = [...(this.#setup.moves ?? []), ...(this.#solution ?? []).flatMap((turn) => turn.split(" "))];
    return [linkButton(say.study, studyLink(this.#game.id, { setup: { ...this.#setup, moves } })), this.#host.onward];
  }

  /** @type {(moves: string[], givesUp?: boolean) => ReturnType<typeof tryPuzzle>} */
  async #attempt(moves, givesUp) {
    const subject = this.#host.id ? { id: this.#host.id } : { setup: this.#setup };
    const answer = await tryPuzzle(this.#game.id, { ...subject, moves, give_up: givesUp }, notationOf(this.#game));
    const { your_rating: rating } = answer;
    if (rating?.change) this.rating = `${describeRating(rating)} (${signed(rating.change)})`;
    return answer;
  }

  /** @type {(move: string) => Promise<() => void>} */
  async #send(move) {
    const turn = [...this.#begun, move];
    if ((kitOf(this.#game).movesLeft?.(this.#state) ?? 1) > 1) {
      const state = await playOut(this.#game.id, { ...this.#setup, moves: [...this.#state.moves, move] });
      if (!state.result) return () => void ([this.#state, this.#begun] = [state, turn]);
    }
    const answer = await this.#attempt([...this.#turns, turn.join(" ")]);
    return () => {
      [this.#state, this.#status, this.#solution, this.#begun] = [
        answer,
        answer.status,
        answer.solution ?? undefined,
        [],
      ];
      if (answer.status === "solved") sound("call");
      if (answer.status !== "continue") return;
      this.#turns.push(turn.join(" "));
      this.#before = answer;
    };
  }

  async #giveUp() {
    this.#solution = (await this.#attempt(this.#turns, true)).solution ?? undefined;
    [this.#state, this.#begun] = [this.#before, []];
  }
}

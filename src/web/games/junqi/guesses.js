/** @import { LiveSession } from "../../api/live-session.js" */
/** @import { Analysis, Game, State } from "../../api/types.js" */
/** @import { Mark } from "../../board/marks.js" */
/** @import { Guess } from "../../storage.js" */
import { pieceName } from "../../board/pieces.js";
import { words } from "../../board/shapes.js";
import { recall, rememberEntry } from "../../storage.js";
import { partsOf } from "../../table/move-picker.js";
import { say } from "../../text/language.js";
import { ask } from "../../ui/dialogs.js";
import { button, html, row } from "../../ui/dom.js";
import { initialOf } from "./art.js";

/** @type {(guess: Guess, state: State) => string | undefined} Where its piece stands now, if it is still hidden. */
function follow({ ply, point }, { moves, board, details }) {
  const outcomes = new Map(details.battles?.map((battle) => [battle.ply, battle.outcome]));
  for (let index = ply; index < moves.length; index++) {
    const [{ from, to }, outcome = "win"] = [partsOf(moves[index]), outcomes.get(index + 1)];
    if ((point === from && outcome !== "win") || (point === to && outcome !== "loss")) return undefined;
    if (point === from && to) point = to;
  }
  return ply <= moves.length && board[point]?.piece === null ? point : undefined;
}

/** A player's own guesses at hidden pieces. Each follows its piece, and they never leave this browser. */
export class Guesses {
  #game;
  #live;

  /**
   * @param {Game} game
   * @param {LiveSession} live
   */
  constructor(game, live) {
    this.#game = game;
    this.#live = live;
  }

  get #all() {
    return recall("guesses")?.[this.#live.view.id] ?? [];
  }

  /** @type {(state: State) => Mark[]} */
  marks(state) {
    return this.#all.flatMap((guess) => {
      const [point, kind] = [follow(guess, state), this.#game.pieces.find(({ id }) => id === guess.piece)];
      return point && kind
        ? { kind: "guess", point, draw: () => [words("", initialOf(kind.faces[0], kind.symbol))] }
        : [];
    });
  }

  /** @type {(point: string, beliefs: () => Analysis["beliefs"]) => Promise<void>} */
  async inspect(point, beliefs) {
    const { view } = this.#live;
    if (view.board[point]?.piece !== null) return;
    /** @type {string | undefined} */
    const piece = await ask(say.mayBe(point), (close) => {
      const chances = beliefs()?.[point];
      const kinds = this.#game.pieces.map(({ id }) => {
        const chance = html("small", {}, chances ? `${Math.round(100 * (chances[id] ?? 0))}%` : "\u00a0");
        return button([pieceName(this.#game, { ...view.board[point], piece: id }), chance], () => close(id));
      });
      const others = row(
        button(say.noGuess, () => close("")),
        button(say.cancel, () => close()),
      );
      return [html("div", { class: "palette guesses" }, kinds), others];
    });
    if (piece === undefined) return;
    const kept = this.#all.filter((guess) => follow(guess, view) !== point);
    rememberEntry("guesses", view.id, piece ? [...kept, { ply: view.ply, point, piece }] : kept);
  }
}

/** @import { Game, Piece, Seat, Setup, State } from "../api/types.js" */
/** @import { Page } from "../routes.js" */
import { describeGame, playOut, randomLayout } from "../api/games.js";
import { drawLonePiece } from "../board/diagram.js";
import { describePiece } from "../board/pieces.js";
import { seatField } from "../forms/seat-choice.js";
import { kitOf } from "../games/kits.js";
import { studyLink, unpacked } from "../links.js";
import { Table } from "../table/table.js";
import { say } from "../text/language.js";
import { seatName } from "../text/terms.js";
import { command } from "../ui/commands.js";
import { button, card, html, row } from "../ui/dom.js";
import { copyableText, field, fields } from "../ui/fields.js";
import { go } from "../visit.js";

/** @type {(gameId: string, packed?: string) => Promise<Page>} */
export async function editorPage(gameId, packed) {
  /** @type {Setup} */
  const setup = unpacked(packed, {});
  const game = await describeGame(gameId, setup);
  // A game that begins with layouts has no usual start.
  if (kitOf(game).editLayout)
    setup.position ??= (await Promise.all(game.seats.map(() => randomLayout(gameId)))).join(" ");
  return new EditorPage(game, setup, await playOut(gameId, setup));
}

/** Setting up a position. The server judges it when it is opened. */
class EditorPage {
  title = say.editPosition;
  /** @type {Piece | undefined} What a pick puts down. With none, picks move pieces. */
  #brush;
  /** @type {string | undefined} */
  #selected;
  #diagram;
  #game;
  #setup;
  #first;
  #table;

  /**
   * @param {Game} game
   * @param {Setup} setup
   * @param {State} state
   */
  constructor(game, setup, state) {
    this.#game = game;
    this.#setup = setup;
    this.#first = state;
    /** @type {import("../games/kits.js").Diagram} */
    this.#diagram = history.state?.diagram ?? this.#start();
    this.#table = new Table(game, game.seats[0]);
  }

  /** @returns {import("../games/kits.js").Diagram} */
  #start() {
    const { board, to_move: movers, details } = this.#first;
    return { pieces: board, mover: movers[0] ?? this.#game.seats[0], inHand: { ...details.in_hand } };
  }

  draw() {
    const { pieces, mover, inHand } = this.#diagram;
    const position = kitOf(this.#game).writePosition(this.#game, this.#diagram);
    const open = async () => {
      const setup = { ...this.#setup, position };
      await playOut(this.#game.id, setup);
      history.replaceState({ diagram: this.#diagram }, "");
      go(studyLink(this.#game.id, { setup }));
    };
    const hands = Object.entries(inHand).map(([seat, count]) => {
      const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) =>
        (inHand[seat] = target.valueAsNumber || 0);
      return field(
        say.menInHand(seatName(seat)),
        html("input", { type: "number", min: 0, max: 12, value: String(count), onchange }),
      );
    });
    return this.#table.draw({
      state: { ...this.#first, to_move: [mover], result: null, details: { in_hand: inHand } },
      rules: this.#setup,
      editor: {
        pieces,
        marks: this.#selected ? [{ kind: "selected", point: this.#selected }] : [],
        onPick: (point) => this.#pick(point),
        onCancel: () => (this.#selected = this.#brush = undefined),
        mayDrag: (point) => point in pieces,
      },
      headline: say.editPosition,
      note: this.#brush ? say.howToPlace : say.howToMove,
      actions: () => [
        button(say.clearBoard, () => (this.#diagram.pieces = {})),
        button(say.reset, () => (this.#diagram = this.#start())),
        command(say.study, open, { class: "primary" }),
      ],
      steps: button(say.turnBoard, () => this.#table.turn()),
      moves: html(
        "div",
        { class: "palette pieces" },
        this.#game.seats.map((seat) => this.#drawPalette(seat)),
      ),
      panels: card(
        "editing",
        false,
        fields(
          seatField(say.sideToMove, this.#game.seats, mover, (seat) => (this.#diagram.mover = seat)),
          hands,
        ),
        row(copyableText(say.position, position)),
      ),
    });
  }

  /** @param {Seat} seat */
  #drawPalette(seat) {
    return this.#game.pieces.map(({ id }) => {
      const piece = { seat, piece: id };
      const isHeld = this.#brush?.seat === seat && this.#brush.piece === id;
      const attributes = { "aria-label": describePiece(this.#game, piece), "aria-pressed": String(isHeld) };
      return button(drawLonePiece(this.#game, piece), () => (this.#brush = isHeld ? undefined : piece), attributes);
    });
  }

  /** @param {string} point */
  #pick(point) {
    const { [point]: there, ...pieces } = this.#diagram.pieces;
    const [brush, from] = [this.#brush, this.#selected];
    this.#selected = !brush && !from && there ? point : undefined;
    if (!brush && !from) return;
    if (brush && (there?.seat !== brush.seat || there.piece !== brush.piece)) pieces[point] = brush;
    if (!brush && from && from !== point) {
      pieces[point] = pieces[from];
      delete pieces[from];
    }
    this.#diagram.pieces = pieces;
  }
}

/** @import { Game, State, View } from "../api/types.js" */
/** @import { Editor } from "../games/kits.js" */
/** @import { Analyst } from "./adviser.js" */
import { Board } from "../board/board.js";
import { kitOf } from "../games/kits.js";
import { localName, say } from "../text/language.js";
import { button, html, refill } from "../ui/dom.js";
import { announce, attempt } from "../ui/notice.js";
import { Adviser } from "./adviser.js";
import { MoveList } from "./move-list.js";
import { MovePicker } from "./move-picker.js";
import { Players } from "./players.js";
import { describeStanding, lastStep, standingMarks } from "./standing.js";
import { createToolbox } from "./toolbox.js";

/**
 * @typedef {object} Source Where a table's game comes from: a session, or a study without one.
 * @property {(query: {ply?: number, notation?: string}) => Promise<State>} fetchState
 * @property {(state: State) => boolean} mayMove
 * @property {(move: string, state: State) => Promise<void>} play
 * @property {(state: State) => Analyst | undefined} analyst
 * @property {(format: string) => Promise<File>} record
 */

/**
 * @typedef {object} Overrides
 * @property {string} [headline] Said in place of whose turn it is.
 * @property {Editor} [editor]
 * @property {boolean} [isUnaided] Hides the AI's help.
 */

/** A game on show: the board and everything round it, at the latest move or an earlier one. */
export class Table {
  /** For the page's own controls. */
  controls = html("div", { class: "controls" });
  #headline = html("p", { class: "headline", role: "status" });
  #news = html("p", { class: "news" });
  /** @type {State | undefined} Set while the user looks back. */
  #earlier;
  /** @type {number | undefined} The earlier ply that was asked for last. */
  #wantedPly;
  /** @type {Overrides} */
  #overrides = {};
  /** @type {State & Partial<View>} */
  #latest;
  #kit;
  #picker;
  #source;
  #board;
  #players;
  #adviser;
  #moveList;
  #toolbox;

  /**
   * @param {Game} game
   * @param {State & Partial<View>} state
   * @param {Source} source
   * @param {AbortSignal} signal
   */
  constructor(game, state, source, signal) {
    this.#latest = state;
    this.#kit = kitOf(game);
    this.#picker = new MovePicker(state);
    this.#source = source;
    this.#board = new Board(game, state.you ?? game.seats[0], {
      onPick: (point, isRough) => this.#pick(point, isRough),
      onCancel: () => {
        this.#picker.cancel();
        this.#drawBoard();
      },
    });
    this.#players = new Players(game, signal);
    this.#adviser = new Adviser(game, () => this.#drawBoard(), signal);
    this.#moveList = new MoveList(game, {
      goTo: (ply) => this.goTo(ply),
      step: (plies) => this.goTo((this.#wantedPly ?? this.#latest.ply) + plies),
      notate: (notation) => source.fetchState({ notation }),
    });
    this.#toolbox = createToolbox(game, this.#board, { play: (move) => this.#play(move), record: source.record });
    const variant = game.variants.length > 1 && game.variants.find(({ id }) => id === state.variant);
    const title = html("h1", {}, localName(game), variant && html("small", {}, localName(variant)));
    const zoom = button(say.zoom, () => this.#board.toggleZoom(), { class: "zoom" });
    const panels = [this.controls, this.#adviser.element, this.#moveList.element, this.#toolbox.element];
    this.element = html(
      "div",
      { class: `table ${game.id}` },
      html("div", { class: "summary" }, html("header", {}, title, zoom), this.#players.element, this.#headline),
      this.#board.element,
      html("div", { class: "panels" }, this.#news, ...panels),
    );
  }

  /** The state on the board. */
  get shown() {
    return this.#earlier ?? this.#latest;
  }

  /**
   * @param {State & Partial<View>} latest
   * @param {Overrides} overrides
   */
  show(latest, overrides = {}) {
    const before = this.shown;
    this.#latest = latest;
    this.#overrides = overrides;
    // An undo, or a new line in a study, can take away the move that was on show.
    const isStillEarlier = before.ply < latest.ply && before.moves.every((move, ply) => move === latest.moves[ply]);
    if (this.#earlier && !isStillEarlier) this.#earlier = this.#wantedPly = undefined;
    this.#draw(before);
  }

  /** @param {number} ply */
  goTo(ply) {
    const wanted = (this.#wantedPly = ply < this.#latest.ply ? Math.max(0, ply) : undefined);
    return attempt(async () => {
      const state = wanted === undefined ? undefined : await this.#source.fetchState({ ply: wanted });
      if (wanted !== this.#wantedPly) return;
      const before = this.shown;
      this.#earlier = state;
      this.#draw(before);
    });
  }

  /** @type {(point: string, isRough: boolean) => void} */
  #pick(point, isRough) {
    if (this.#overrides.editor) return this.#overrides.editor.pick(point);
    const move = this.#source.mayMove(this.shown) ? this.#picker.pick(point, isRough) : undefined;
    if (move) attempt(() => this.#play(move));
    else this.#adviser.inspect(point);
    this.#drawBoard();
  }

  /** @param {string} move */
  async #play(move) {
    announce("");
    await this.#source.play(move, this.shown);
  }

  /** @param {State} before */
  #draw(before) {
    const { shown } = this;
    // An offer or a reconnection must not drop the piece that the player has picked up.
    if (shown.board !== before.board || String(shown.legal_moves) !== String(before.legal_moves)) {
      this.#picker = new MovePicker(shown);
    }
    this.#players.show(shown, this.#latest);
    this.#moveList.show(this.#latest, shown.ply);
    this.#adviser.element.hidden = Boolean(this.#overrides.isUnaided);
    this.#adviser.show(shown, shown.to_move.length > 0 ? this.#source.analyst(shown) : undefined);
    this.#toolbox.position.value = shown.position;
    refill(this.#news, this.#kit.news?.(shown));
    this.#drawBoard();
    const step = shown.ply === before.ply + 1 && lastStep(shown);
    if (step) this.#board.slide(...step);
  }

  #drawBoard() {
    const { shown } = this;
    const { editor, headline } = this.#overrides;
    const { step } = this.#picker;
    // While a man is being removed, the last move is old news and its mark is in the way.
    const standing = step === "remove" ? [] : standingMarks(this.#kit, shown);
    const marks = [...standing, ...this.#adviser.marks, ...this.#picker.marks];
    this.#board.show(editor?.pieces ?? this.#picker.pieces, editor?.marks ?? marks);
    this.element.classList.toggle("movable", Boolean(editor) || this.#source.mayMove(shown));
    const review = this.#earlier && say.reviewing(shown.ply, this.#latest.ply);
    refill(
      this.#headline,
      (step && say.steps[step]) ?? headline ?? review ?? describeStanding(this.#kit, shown, this.#latest.you),
    );
    this.#headline.classList.toggle("urgent", Boolean(step || this.#kit.isUrgent?.(shown)));
    this.#headline.classList.toggle("final", Boolean(shown.result));
  }
}

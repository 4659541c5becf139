/** @import { Game, Seat, Setup, State, View } from "../api/types.js" */
/** @import { Scene, Slide } from "../board/board.js" */
/** @import { Mark } from "../board/marks.js" */
/** @import { Child } from "../ui/dom.js" */
import { Board } from "../board/board.js";
import { kitOf } from "../games/kits.js";
import { localName, say } from "../text/language.js";
import { describeRules } from "../text/terms.js";
import { button, classes, html } from "../ui/dom.js";
import { dismissFailure, report } from "../ui/notice.js";
import { sound } from "../ui/sound.js";
import { drawOpeningChoices } from "./choices.js";
import { MovePicker, boardAfter, partsOf } from "./move-picker.js";
import { drawNotationChoice } from "./notation.js";
import { drawPlayer } from "./players.js";
import { describeStanding, standingMarks } from "./standing.js";

const OFFER = "offer-";

/**
 * What a page puts on the table.
 * @typedef {object} Setting
 * @property {State} state
 * @property {Setup} rules
 * @property {Partial<View>} [session] The seats and the clock, as far as the page has them.
 * @property {boolean} [isStale] Whether another state is on its way.
 * @property {string[]} [pending] Moves that the server has not answered yet.
 * @property {(move: string) => Promise<unknown>} [play] Absent when the user may not move.
 * @property {(point: string) => void} [inspect] For a pick that is no part of a move.
 * @property {Mark[]} [marks]
 * @property {Pick<Scene, "pieces" | "marks" | "onPick" | "onCancel" | "mayDrag">} [editor] Takes over the board.
 * @property {string} [headline] Said in place of whose turn it is.
 * @property {string} [note] Said below that.
 * @property {"urgent" | "good"} [tone]
 * @property {(choices: Child[]) => Child} actions Given the buttons of an opening rule.
 * @property {Child} [steps]
 * @property {Child} [moves]
 * @property {Child} [panels]
 */

/** A game on show: the board and everything round it. Each part has a place of its own, so nothing shifts. */
export class Table {
  /** Where an opening rule allows both, whether a pick offers a point and does not play it. */
  #prefersOffer = false;
  /** @type {{key: string, picker: MovePicker} | undefined} */
  #picking;
  /** @type {{ply: number, pieces: number, slide?: Slide} | undefined} */
  #seen;
  #game;
  #kit;
  #board;
  #near;

  /**
   * @param {Game} game
   * @param {Seat} seat The one at the bottom.
   */
  constructor(game, seat) {
    this.#game = game;
    this.#kit = kitOf(game);
    this.#board = new Board(game, seat);
    this.#near = Math.max(0, game.seats.indexOf(seat));
  }

  /** The seat at the bottom. */
  get side() {
    return this.#game.seats[this.#near % this.#game.seats.length];
  }

  turn() {
    this.#board.turn();
    this.#near++;
  }

  /** The players have exchanged seats, and each card should stay where it was. */
  exchange() {
    this.#near++;
  }

  /** @param {Setting} setting */
  draw(setting) {
    const { state, session = {}, pending = [], editor } = setting;
    const [game, kit, board] = [this.#game, this.#kit, this.#board];
    const play = !setting.isStale && pending.length < (kit.movesLeft?.(state) ?? 1) ? setting.play : undefined;
    const picker = this.#pickerFor(state, pending, Boolean(play));
    const step = picker.step;
    const scene = editor ? { ...editor, isMovable: true } : this.#scene(setting, picker, play);
    /** @type {(name: string, parity: number) => Child} Partners sit two seats apart. */
    const drawSide = (name, parity) => {
      const seats = game.seats.filter((_, index) => (index + this.#near) % 2 === parity);
      return html(
        "ul",
        { class: `players ${name}` },
        seats.map((seat) => drawPlayer(kit, state, session, seat)),
      );
    };
    const standing = pending.length > 0 && !play ? say.sending : describeStanding(kit, state, session.you);
    const tone = step || (!setting.headline && kit.isUrgent?.(state)) ? "urgent" : setting.tone;
    return html(
      "div",
      { class: `table ${game.id}`, "--aspect": board.aspect },
      drawSide("far", 1),
      board.draw(scene),
      drawSide("near", 0),
      html(
        "div",
        { class: classes("standing", tone, !setting.headline && state.result && "final"), role: "status" },
        html("p", { class: "headline" }, (step && say.steps[step]) ?? setting.headline ?? standing),
        html("p", { class: "note" }, setting.note ?? kit.news?.(state)),
      ),
      html(
        "div",
        { class: "actions" },
        setting.actions(play && pending.length === 0 ? this.#drawChoices(state, play) : []),
      ),
      html(
        "div",
        { class: "steps" },
        button(say.zoom, () => (board.isZoomed = !board.isZoomed), {
          class: "zoom",
          "aria-pressed": String(board.isZoomed),
        }),
        setting.steps,
      ),
      html(
        "section",
        { class: "card move-list" },
        html(
          "header",
          {},
          html("h1", {}, localName(game), html("small", {}, describeRules(game, setting.rules).join(" · "))),
          drawNotationChoice(game),
        ),
        setting.moves,
      ),
      html("div", { class: "panels" }, setting.panels),
    );
  }

  /** @type {(state: State, play: (move: string) => Promise<unknown>) => Child[]} */
  #drawChoices(state, play) {
    const choices = drawOpeningChoices(state, play);
    if (state.details.opening?.step !== "place_or_offer") return choices;
    const toggle = () => (this.#prefersOffer = !this.#prefersOffer);
    return [...choices, button(say.offerTen, toggle, { "aria-pressed": String(this.#prefersOffer) })];
  }

  /** @type {(state: State, pending: string[], mayMove: boolean) => MovePicker} A piece that is picked up stays so. */
  #pickerFor(state, pending, mayMove) {
    const step = state.details.opening?.step;
    const prefix = step === "offer" || (step === "place_or_offer" && this.#prefersOffer) ? OFFER : "";
    const key = [state.position, state.legal_moves.length, pending, mayMove, prefix].join();
    if (key === this.#picking?.key) return this.#picking.picker;
    const legal = mayMove ? state.legal_moves.filter((move) => !pending.includes(move)) : [];
    const picker = new MovePicker({ ...state, board: boardAfter(state, pending), legal_moves: legal }, prefix);
    this.#picking = { key, picker };
    return picker;
  }

  /** @type {(setting: Setting, picker: MovePicker, play: Setting["play"]) => Scene} */
  #scene({ state, pending = [], inspect, marks = [], isStale }, picker, play) {
    const { pieces } = picker;
    const { from, to } = partsOf(pending.at(-1) ?? state.moves.at(-1) ?? "");
    const [ply, count] = [state.ply + pending.length, Object.keys(pieces).length];
    if (ply !== this.#seen?.ply) {
      // A puzzle's answer comes with the reply to it.
      const isNext = this.#seen && ply > this.#seen.ply && ply <= this.#seen.ply + 2;
      const wasDragged = pending.length > 0 && this.#board.wasDragged;
      if (isNext) sound(count < (this.#seen?.pieces ?? 0) ? "capture" : "move");
      this.#seen = { ply, pieces: count, slide: isNext && from && to && !wasDragged ? { from, to, ply } : undefined };
    }
    /** @type {Mark[]} */
    const awaited = pending.flatMap((move) => partsOf(move).to ?? []).map((point) => ({ kind: "pending", point }));
    // While a man is being removed, the last move is old news and its mark is in the way.
    const standing = picker.step === "remove" || pending.length > 0 ? awaited : standingMarks(this.#kit, state);
    return {
      pieces,
      marks: [...standing, ...marks, ...picker.marks],
      slide: this.#seen?.slide,
      focus: to,
      isStale,
      isMovable: Boolean(play),
      mayDrag: (point) => picker.mayLift(point),
      onCancel: () => picker.cancel(),
      onPick(point, isRough) {
        const wasPicking = picker.marks.length > 0;
        const move = picker.pick(point, isRough);
        if (!move) return wasPicking || inspect?.(point);
        dismissFailure();
        play?.(move).catch(report);
      },
    };
  }
}

/** @import { Game, State } from "../api/types.js" */
import { kitOf } from "../games/kits.js";
import { recall, remember } from "../storage.js";
import { language, say, term } from "../text/language.js";
import { button, html, refill, row } from "../ui/dom.js";
import { select } from "../ui/fields.js";
import { attempt } from "../ui/notice.js";
import { seatName } from "./standing.js";

/**
 * @typedef {object} MoveListHost
 * @property {(ply: number) => void} goTo
 * @property {(plies: number) => void} step
 * @property {(notation: string) => Promise<State>} notate The whole game, with `notated_moves`.
 */

const ROW_PX = 28;

/** @type {(move: string) => string} Puts `pass` and `east:resign` into words. */
const readable = (move) =>
  move.replace(/^([a-z]+):/, (_, seat) => `${seatName(seat)} `).replace(/[a-z]+$/, (word) => term(say.deeds, word));

/** The moves so far, and the buttons that step through them. */
export class MoveList {
  #list = html("ol", { class: "moves" });
  /** @type {State | undefined} */
  #latest;
  /** @type {State | undefined} The last answer in the chosen notation. */
  #notated;
  #shownPly = 0;
  #kit;
  #host;
  #notation;

  /**
   * @param {Game} game
   * @param {MoveListHost} host
   */
  constructor(game, host) {
    const { notations } = game;
    this.#kit = kitOf(game);
    this.#host = host;
    this.#notation = select(
      notations.map((id) => [id, term(say.notations, id)]),
      recall("notation") ?? (language === "zh" ? "chinese" : undefined),
      { "aria-label": say.notation, hidden: notations.length === 0, onchange: () => this.#changeNotation() },
    );
    /** @type {(sign: string, label: string, plies: number) => HTMLElement} */
    const stepper = (sign, label, plies) => button(sign, () => host.step(plies), { "aria-label": label, title: label });
    const steppers = row(
      stepper("«", say.first, -Infinity),
      stepper("‹", say.previous, -1),
      stepper("›", say.next, 1),
      stepper("»", say.last, Infinity),
    );
    const heading = html("header", {}, html("h2", {}, say.moves), this.#notation);
    this.element = html("section", { class: "card move-list" }, heading, this.#list, steppers);
  }

  /**
   * @param {State} latest
   * @param {number} shownPly
   */
  show(latest, shownPly) {
    const areNew = String(latest.moves) !== String(this.#latest?.moves);
    const hasMoved = areNew || shownPly !== this.#shownPly;
    this.#latest = latest;
    this.#shownPly = shownPly;
    if (areNew) this.#fetchNotation();
    if (hasMoved) this.#draw();
  }

  #changeNotation() {
    remember("notation", this.#notation.value);
    this.#notated = undefined;
    this.#fetchNotation();
    this.#draw();
  }

  #fetchNotation() {
    const [notation, moves] = [this.#notation.value, String(this.#latest?.moves)];
    // The first notation is the one that moves come in.
    if (this.#notation.selectedIndex < 1) return;
    attempt(async () => {
      const answer = await this.#host.notate(notation);
      if (notation !== this.#notation.value || moves !== String(this.#latest?.moves)) return;
      this.#notated = answer;
      this.#draw();
    });
  }

  #draw() {
    const notes = this.#latest && this.#kit.drawMoveNotes?.(this.#latest);
    const entries = (this.#latest?.moves ?? []).map((move, index) => {
      const ply = index + 1;
      const note = notes?.get(ply);
      const notated = this.#notated?.moves[index] === move ? this.#notated.notated_moves?.[index] : undefined;
      const entry = button(notated ?? readable(move), () => this.#host.goTo(ply), {
        tabindex: -1,
        "aria-current": ply === this.#shownPly && "step",
      });
      if (note) entry.append(note);
      return html("li", {}, entry);
    });
    refill(this.#list, ...entries);
    // Not scrollIntoView, which would also scroll a phone's page away from the board.
    requestAnimationFrame(() => {
      this.#list.scrollTop = (this.#list.querySelectorAll("li")[this.#shownPly - 1]?.offsetTop ?? 0) - 2 * ROW_PX;
    });
  }
}

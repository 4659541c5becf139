/** @import { Game, Pieces } from "../api/types.js" */
/** @import { Mark } from "./marks.js" */
/** @import { Place } from "./projection.js" */
import { kitOf } from "../games/kits.js";
import { say } from "../text/language.js";
import { html, refill, svg } from "../ui/dom.js";
import { drawGround } from "./ground.js";
import { drawMark } from "./marks.js";
import { describePiece, drawPiece } from "./pieces.js";
import { Projection, UNIT } from "./projection.js";
import { placed, slab } from "./shapes.js";

/** @type {Record<string, Place | undefined>} */
const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
/** A finger cannot be trusted to hit a point narrower than this. */
const FINGER_PX = 30;
const SLIDE_MS = 180;

/**
 * @typedef {object} BoardInput
 * @property {(point: string, isRough: boolean) => void} onPick `isRough` if a finger may have missed.
 * @property {() => void} onCancel
 */

/** Any game's board: it draws what it is given, and reports the points picked by mouse, touch or keyboard. */
export class Board {
  #pieceLayer = svg("g");
  #markLayer = svg("g");
  #cursorLayer = svg("g");
  #speech = html("div", { class: "unseen", "aria-live": "polite" });
  /** @type {Pieces} */
  #pieces = {};
  /** @type {Mark[]} */
  #marks = [];
  #isTouched = false;
  #game;
  #input;
  #picture;
  #projection;
  #cursor;

  /**
   * @param {Game} game
   * @param {string} seat The one at the bottom.
   * @param {BoardInput} input
   */
  constructor(game, seat, input) {
    const { geometry } = game;
    this.#game = game;
    this.#input = input;
    this.#projection = new Projection(geometry, geometry.quarter_turns[seat] ?? 0);
    this.#cursor = geometry.points[Math.floor(geometry.points.length / 2)].id;
    this.#picture = svg("svg", {
      class: `board ${geometry.piece_shape}s`,
      role: "application",
      tabindex: 0,
      "aria-label": say.boardKeys,
      onkeydown: (event) => this.#press(event),
      onpointerdown: (event) => (this.#isTouched = event.pointerType === "touch"),
    });
    this.element = html("div", { class: "board-window" }, this.#picture, this.#speech);
    this.#drawAll();
  }

  /**
   * @param {Pieces} pieces
   * @param {Mark[]} marks
   */
  show(pieces, marks) {
    const hasChanged = pieces !== this.#pieces;
    this.#pieces = pieces;
    this.#marks = marks;
    if (hasChanged) this.#drawPieces();
    this.#drawMarks();
  }

  /** @type {(from: string, to: string) => void} Shows the piece at `to` arriving. */
  slide(from, to) {
    if (matchMedia("(prefers-reduced-motion)").matches) return;
    const [start, end] = [this.#projection.place(from), this.#projection.place(to)];
    const transform = [`translate(${start.x - end.x}px, ${start.y - end.y}px)`, "none"];
    this.#pieceLayer
      .querySelector(`[data-at="${to}"]`)
      ?.animate({ transform }, { duration: SLIDE_MS, easing: "ease-out" });
  }

  /** Brings the next seat's side to the bottom. */
  turn() {
    const { geometry, seats } = this.#game;
    this.#projection = new Projection(geometry, this.#projection.quarterTurns + (seats.length > 2 ? 1 : 2));
    this.#drawAll();
  }

  toggleZoom() {
    const { element } = this;
    element.classList.toggle("zoomed");
    element.scrollTo((element.scrollWidth - element.clientWidth) / 2, element.scrollHeight);
  }

  #drawAll() {
    const { width, height, places } = this.#projection;
    const kit = kitOf(this.#game);
    const sensors = [...places].map(([point, place]) =>
      svg(
        "g",
        { class: "sensor", "data-point": point, onclick: () => this.#click(point) },
        placed(place, slab("", UNIT, UNIT), kit.pieceArt.outline("hover")),
        svg("title", {}, point),
      ),
    );
    this.#picture.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.element.style.setProperty("--aspect", String(width / height));
    const layers = [drawGround(kit, this.#projection), this.#pieceLayer, this.#markLayer, this.#cursorLayer];
    this.#picture.replaceChildren(...layers, ...sensors);
    this.#drawPieces();
    this.#drawMarks();
    this.#moveCursor(this.#cursor);
  }

  #drawPieces() {
    const drawn = Object.entries(this.#pieces).map(([point, piece]) => {
      const shape = drawPiece(this.#game, piece);
      shape.dataset.at = point;
      return placed(this.#projection.place(point), shape);
    });
    this.#pieceLayer.replaceChildren(...drawn);
    for (const title of this.#picture.querySelectorAll("title")) {
      title.textContent = this.#describe(title.parentElement?.dataset.point ?? "");
    }
  }

  #drawMarks() {
    refill(this.#markLayer, ...this.#marks.map((mark) => drawMark(this.#game, this.#projection, mark)));
  }

  /** @param {string} point */
  #describe(point) {
    const piece = this.#pieces[point];
    return piece ? `${point}, ${describePiece(this.#game, piece)}` : point;
  }

  /** @param {string} point */
  #moveCursor(point) {
    this.#cursor = point;
    this.#cursorLayer.replaceChildren(placed(this.#projection.place(point), slab("cursor", UNIT, UNIT)));
  }

  /** @param {string} point */
  #click(point) {
    const pointPx = (UNIT * this.#picture.getBoundingClientRect().width) / this.#projection.width;
    this.#moveCursor(point);
    this.#input.onPick(point, this.#isTouched && pointPx < FINGER_PX);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const direction = ARROWS[event.key];
    if (direction) {
      this.#moveCursor(this.#projection.neighbour(this.#cursor, direction));
      this.#speech.textContent = this.#describe(this.#cursor);
    } else if (event.key === "Enter" || event.key === " ") this.#input.onPick(this.#cursor, false);
    else if (event.key === "Escape") this.#input.onCancel();
    else return;
    event.preventDefault();
  }
}

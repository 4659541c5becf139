/** @import { Game, Piece, Pieces } from "../api/types.js" */
/** @import { Sketch } from "../ui/dom.js" */
/** @import { Mark } from "./marks.js" */
/** @import { Place } from "./projection.js" */
import { kitOf } from "../games/kits.js";
import { say } from "../text/language.js";
import { classes, html, memo, svg } from "../ui/dom.js";
import { Drag } from "./drag.js";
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
 * @typedef {{from: string, to: string, ply: number}} Slide
 * @typedef {object} Scene
 * @property {Pieces} pieces
 * @property {Mark[]} marks
 * @property {Slide} [slide] The piece at `to` is seen to arrive, once.
 * @property {string} [focus] The point that zooming centres on.
 * @property {boolean} [isStale] Whether another position is on its way.
 * @property {boolean} [isMovable]
 * @property {(point: string, isRough: boolean) => void} onPick `isRough` if a finger may have missed.
 * @property {() => void} onCancel
 * @property {(point: string) => boolean} [mayDrag] A drag is a cancel, and then a pick at each end.
 */

/** Any game's board: it draws what it is given, and reports the points picked by mouse, touch or keyboard. */
export class Board {
  isZoomed = false;
  /** Whether the last point picked was the end of a drag. */
  wasDragged = false;
  /** @type {Scene | undefined} */
  #scene;
  #speech = "";
  #isTouched = false;
  #isClicked = false;
  #wasZoomed = false;
  #drag = new Drag();
  #game;
  #projection;
  #cursor;

  /**
   * @param {Game} game
   * @param {string} seat The one at the bottom.
   */
  constructor(game, seat) {
    const { geometry } = game;
    this.#game = game;
    this.#projection = new Projection(geometry, geometry.quarter_turns[seat] ?? 0);
    this.#cursor = geometry.points[Math.floor(geometry.points.length / 2)].id;
  }

  get aspect() {
    return this.#projection.width / this.#projection.height;
  }

  /** Brings the next seat's side to the bottom. */
  turn() {
    const { geometry, seats } = this.#game;
    this.#projection = new Projection(geometry, this.#projection.quarterTurns + (seats.length > 2 ? 1 : 2));
  }

  /** @param {Scene} scene */
  draw(scene) {
    this.#scene = scene;
    const [game, projection, { pieces, marks, slide }] = [this.#game, this.#projection, scene];
    const { lifted } = this.#drag;
    const isDraggable = !this.isZoomed && Object.keys(pieces).some((point) => scene.mayDrag?.(point));
    const picture = svg(
      "svg",
      {
        class: classes(
          "board",
          `${game.geometry.piece_shape}s`,
          scene.isMovable && "movable",
          isDraggable && "draggable",
          this.#isClicked && "clicked",
        ),
        viewBox: `0 0 ${projection.width} ${projection.height}`,
        role: "application",
        tabindex: 0,
        "aria-label": say.boardKeys,
        "aria-busy": scene.isStale,
        onkeydown: (event) => this.#press(event),
        onblur: () => (this.#isClicked = false),
        onpointerdown: (event) => this.#touch(event, isDraggable),
        onpointermove: this.#drag.isHeld ? (event) => this.#carry(event) : undefined,
        onpointerup: (event) => this.#release(event),
        onpointercancel: () => this.#drag.end(),
      },
      this.#drawGround(projection),
      this.#drawPieces(projection, pieces, slide, lifted?.point),
      svg(
        "g",
        {},
        marks.map((mark) => drawMark(game, projection, mark)),
      ),
      placed(projection.place(this.#cursor), slab("cursor", UNIT, UNIT)),
      this.#drawSensors(projection, pieces),
      lifted &&
        pieces[lifted.point] &&
        placed(lifted.place, drawPiece(game, pieces[lifted.point], { "data-held": true })),
    );
    return html(
      "div",
      { class: classes("board-window", this.isZoomed && "zoomed"), whenDrawn: (element) => this.#centre(element) },
      picture,
      html("div", { class: "unseen", "aria-live": "polite" }, this.#speech),
    );
  }

  #drawGround = memo((/** @type {Projection} */ projection) => drawGround(kitOf(this.#game), projection));

  /** @type {(projection: Projection, pieces: Pieces, slide: Slide | undefined, lifted: string | undefined) => Sketch} */
  #drawPieces = memo((projection, pieces, slide, lifted) => {
    /** @type {(point: string, piece: Piece) => Sketch} */
    const drawAt = (point, piece) => {
      const arrival = slide?.to === point ? slide : undefined;
      const whenDrawn = (/** @type {Element} */ shape, /** @type {boolean} */ isNew) =>
        isNew && arrival && this.#slide(shape, arrival);
      const { x, y } = projection.place(point);
      const shape = drawPiece(this.#game, piece, { "data-at": point, opacity: point === lifted && 0.3, whenDrawn });
      return svg("g", { key: `${point} ${arrival?.ply}`, transform: `translate(${x} ${y})` }, shape);
    };
    return svg(
      "g",
      {},
      Object.entries(pieces).map(([point, piece]) => drawAt(point, piece)),
    );
  });

  /** @type {(projection: Projection, pieces: Pieces) => Sketch} */
  #drawSensors = memo((projection, pieces) => {
    const hover = kitOf(this.#game).pieceArt.outline("hover");
    const sensors = [...projection.places].map(([point, place]) =>
      svg(
        "g",
        { class: "sensor", "data-point": point, onclick: (click) => this.#click(point, click) },
        placed(place, slab("", UNIT, UNIT), hover),
        svg("title", {}, this.#describe(point, pieces)),
      ),
    );
    return svg("g", {}, sensors);
  });

  /** @type {(shape: Element, slide: Slide) => void} */
  #slide(shape, { from, to }) {
    if (matchMedia("(prefers-reduced-motion)").matches) return;
    const [start, end] = [this.#projection.place(from), this.#projection.place(to)];
    const transform = [`translate(${start.x - end.x}px, ${start.y - end.y}px)`, "none"];
    shape.animate({ transform }, { duration: SLIDE_MS, easing: "ease-out" });
  }

  /** @param {Element} frame */
  #centre(frame) {
    if (this.isZoomed && !this.#wasZoomed) {
      const { x, y } = this.#projection.place(this.#scene?.focus ?? this.#cursor);
      const scale = frame.scrollWidth / this.#projection.width;
      frame.scrollTo(x * scale - frame.clientWidth / 2, y * scale - frame.clientHeight / 2);
    }
    this.#wasZoomed = this.isZoomed;
  }

  /** @type {(point: string, pieces?: Pieces) => string} */
  #describe(point, pieces) {
    const piece = pieces?.[point];
    return piece ? `${point}, ${describePiece(this.#game, piece)}` : point;
  }

  /** @type {(event: PointerEvent) => Place} */
  #placeOf({ clientX, clientY, currentTarget }) {
    const toPicture = /** @type {SVGSVGElement} */ (currentTarget).getScreenCTM()?.inverse();
    return new DOMPoint(clientX, clientY).matrixTransform(toPicture);
  }

  /** @type {(event: PointerEvent, isDraggable: boolean) => void} */
  #touch(event, isDraggable) {
    [this.#isTouched, this.#isClicked] = [event.pointerType === "touch", true];
    const place = this.#placeOf(event);
    const point = this.#projection.pointAt(place);
    this.#drag.begin(
      isDraggable && event.button === 0 && point && this.#scene?.mayDrag?.(point) ? point : undefined,
      place,
    );
  }

  /** @param {PointerEvent} event */
  #carry(event) {
    const lifted = this.#drag.move(this.#placeOf(event));
    if (!lifted) return;
    /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
    this.#scene?.onCancel();
    this.#pick(lifted, false);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const [from, to] = [this.#drag.end(), this.#projection.pointAt(this.#placeOf(event))];
    if (!from || !to || from === to) return;
    this.#pick(to, false);
    this.wasDragged = true;
  }

  /** @type {(point: string, click: MouseEvent) => void} */
  #click(point, { currentTarget }) {
    const isSmall = /** @type {Element} */ (currentTarget).getBoundingClientRect().width < FINGER_PX;
    if (!this.#drag.hasLifted) this.#pick(point, this.#isTouched && isSmall);
  }

  /** @type {(point: string, isRough: boolean) => void} */
  #pick(point, isRough) {
    [this.#cursor, this.wasDragged] = [point, false];
    this.#scene?.onPick(point, isRough);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const direction = ARROWS[event.key];
    // After a click the board has the focus too, and the arrows then belong to the move list.
    if (direction && !this.#isClicked) {
      this.#cursor = this.#projection.neighbour(this.#cursor, direction);
      this.#speech = this.#describe(this.#cursor, this.#scene?.pieces);
    } else if (event.key === "Enter" || event.key === " ") this.#pick(this.#cursor, false);
    else if (event.key === "Escape") this.#scene?.onCancel();
    else return;
    event.preventDefault();
  }
}

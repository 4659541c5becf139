// What is particular to each game in the browser, and the way to look it up.

/** @import { LiveSession } from "../api/live-session.js" */
/** @import { Analysis, Game, Pieces, Question, Seat, Spot, State } from "../api/types.js" */
/** @import { Mark } from "../board/marks.js" */
/** @import { Projection } from "../board/projection.js" */
/** @import { Setting } from "../table/table.js" */
/** @import { Child, Sketch } from "../ui/dom.js" */
import * as registry from "./registry.js";

/**
 * @typedef {object} Kit
 * @property {{centre?: string, span: number, pieces: string}} emblem The corner of a game on the home page, `span`
 *   columns wide. Pieces are `point seat kind`, joined by commas.
 * @property {PieceArt} pieceArt
 * @property {(projection: Projection) => Sketch[]} drawBacking What lies under the board's lines.
 * @property {(projection: Projection, spot: Spot) => Sketch[]} [drawSpot] For kinds of point other than a star.
 * @property {(state: State) => Mark[]} [marks] Besides the last move's.
 * @property {(state: State) => string | undefined} [remark] Said after whose turn it is.
 * @property {(state: State) => boolean} [isUrgent] Whether the headline is a warning.
 * @property {(state: State) => string | undefined} [news] A line above the panels.
 * @property {(state: State, seat: string) => Child} [drawHand] On a player's card.
 * @property {(state: State) => Map<number, Sketch>} [drawMoveNotes] For the move list, by ply.
 * @property {{question: (game: Game) => Question, marks: (analysis: Analysis) => Mark[]}} [heatMap]
 * @property {(state: State) => string[]} [lastPoints] In place of `last_move_points`.
 * @property {(state: State) => number} [movesLeft] How many the mover is sure to make in a row, if not one.
 * @property {(state: State, seat: string) => number} [passesLeft] Before the one that puts the seat out.
 * @property {(variant: string) => string[]} [fixedOptions] Those that a variant leaves no choice in.
 * @property {string} [openVariant] One in which every seat sees every piece, so that all judge a position alike.
 * @property {(game: Game, diagram: Diagram) => string} writePosition
 * @property {(game: Game, live: LiveSession) => Editor} [editLayout]
 * @property {(game: Game, live: LiveSession) => Notebook} [keepNotes]
 */

/**
 * @typedef {object} PieceArt
 * @property {(name: string, growth?: number) => Sketch} outline A piece's shape, a little larger or smaller.
 * @property {(label: {face: string, symbol?: string, isHidden: boolean}) => Child[]} [drawTop] What the body bears.
 * @property {() => Sketch} [drawLastMove] In place of a line round the piece.
 */

/**
 * @typedef {{pieces: Pieces, mover: Seat, inHand: Record<string, number>}} Diagram A position that is being set up.
 */

/**
 * @typedef {object} Editor Takes over the board while a player sets up.
 * @property {NonNullable<Setting["editor"]>} scene
 * @property {() => Child} drawActions
 * @property {() => Child} drawPanel
 * @property {() => void} sendBeforeDeadline For each drawing.
 */

/**
 * @typedef {object} Notebook What a player has noted about hidden pieces.
 * @property {(state: State) => Mark[]} marks
 * @property {(point: string, beliefs: () => Analysis["beliefs"]) => Promise<void>} inspect
 */

/** @type {Record<string, Kit>} */
const KITS = registry;

/** @type {(game: Game) => Kit} */
export const kitOf = ({ id }) => KITS[id];

/** @type {(game: Game) => boolean} Only a game with no secrets has puzzles and an explorer. */
export const isOpenGame = (game) => !kitOf(game).openVariant;

// What is particular to each game in the browser, and the way to look it up.

/** @import { LiveSession } from "../api/live-session.js" */
/** @import { Analysis, Game, Pieces, Question, Spot, State } from "../api/types.js" */
/** @import { Mark } from "../board/marks.js" */
/** @import { Projection } from "../board/projection.js" */
/** @import { Child } from "../ui/dom.js" */
import { html } from "../ui/dom.js";
import * as registry from "./registry.js";

/**
 * @typedef {object} Kit
 * @property {{centre?: string, span: number, pieces: string}} emblem The corner of a game on the start page, `span`
 *   columns wide. Pieces are `point seat kind`, joined by commas.
 * @property {PieceArt} pieceArt
 * @property {URL} [stylesheet]
 * @property {(projection: Projection) => SVGElement[]} drawBacking What lies under the board's lines.
 * @property {(projection: Projection, spot: Spot) => SVGElement[]} [drawSpot] For kinds of point other than a star.
 * @property {(state: State) => Mark[]} [marks] Besides the last move's.
 * @property {(state: State) => string | undefined} [remark] Said after whose turn it is.
 * @property {(state: State) => boolean} [isUrgent] Whether the headline is a warning.
 * @property {(state: State) => string | undefined} [news] A line above the panels.
 * @property {(state: State, seat: string) => Child} [drawHand] On a player's card.
 * @property {(state: State) => Map<number, HTMLElement>} [drawMoveNotes] For the move list, by ply.
 * @property {{question: (game: Game) => Question, marks: (analysis: Analysis) => Mark[]}} [heatMap]
 * @property {boolean} [hasPass] Whether players get a button for the move `pass`.
 * @property {(game: Game, live: LiveSession, onChange: () => void) => Editor} [editLayout]
 */

/**
 * @typedef {object} PieceArt
 * @property {(name: string, growth?: number) => SVGElement} outline A piece's shape, a little larger or smaller.
 * @property {(label: {face: string, symbol?: string, isHidden: boolean}) => Child[]} [drawTop] What the body bears.
 * @property {() => SVGElement} [drawLastMove] In place of a line round the piece.
 */

/**
 * @typedef {object} Editor Takes over the board while a player sets up.
 * @property {Pieces} pieces
 * @property {Mark[]} marks
 * @property {(point: string) => void} pick
 * @property {() => HTMLElement} drawControls
 */

/** @type {Record<string, Kit>} */
const KITS = registry;

/** @type {(game: Game) => Kit} */
export const kitOf = ({ id }) => KITS[id];

/** Settles once every game's stylesheet has loaded or failed, so that no board is seen unpainted. */
export function loadStylesheets() {
  /** @type {(url: URL) => Promise<unknown>} */
  const load = ({ href }) =>
    new Promise((settle) => {
      document.head.append(html("link", { rel: "stylesheet", href, onload: settle, onerror: settle }));
    });
  return Promise.all(Object.values(KITS).map(({ stylesheet }) => stylesheet && load(stylesheet)));
}

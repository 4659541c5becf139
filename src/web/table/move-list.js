/** @import { Child, Sketch } from "../ui/dom.js" */
import { say } from "../text/language.js";
import { button, classes, html } from "../ui/dom.js";

/**
 * @typedef {object} ListedMove
 * @property {number} ply
 * @property {string} text
 * @property {boolean} isCurrent
 * @property {() => void} show
 * @property {Child} [note] Beside it.
 * @property {string} [preface] Said before it.
 * @property {string} [comment]
 * @property {ListedMove[][]} [variations] The lines that could be played instead.
 */

/** @type {WeakMap<Element, Element | null>} */
const followed = new WeakMap();

/** @param {HTMLElement} list Scrolls only the list, and only as far as it must, so that nothing moves under the pointer. */
function follow(list) {
  const current = list.querySelector("[aria-current]");
  if (followed.get(list) === current) return;
  followed.set(list, current);
  const [frame, entry] = [list.getBoundingClientRect(), current?.getBoundingClientRect()];
  if (!entry) list.scrollTop = 0;
  else list.scrollTop += Math.min(0, entry.top - frame.top) + Math.max(0, entry.bottom - frame.bottom);
}

/** @type {(move: ListedMove) => Sketch} */
const drawMove = ({ ply, text, note, isCurrent, show }) =>
  button([text, note], show, { "data-ply": ply, tabindex: -1, "aria-current": isCurrent && "step" });

/** @type {(text?: string) => Child} */
const drawComment = (text) => text && html("span", { class: "comment" }, text);

/** @type {(line: ListedMove[]) => Sketch} */
const drawVariation = (line) =>
  html(
    "div",
    { class: "variation" },
    line.map((move) => [drawComment(move.preface), drawMove(move), drawAsides(move)]),
  );

/** @type {(move: ListedMove) => Child} */
const drawAsides = ({ comment, variations = [] }) => [drawComment(comment), variations.map(drawVariation)];

/** @type {(moves: ListedMove[], introduction?: string) => Sketch} */
export function drawMoves(moves, introduction) {
  const entries = moves.map((move) => [
    html("li", { class: classes("move", move.ply % 2 === 0 && "second") }, drawMove(move)),
    Boolean(move.comment || move.variations?.length) && html("li", { class: "aside" }, drawAsides(move)),
  ]);
  const attributes = { class: "moves", tabindex: 0, "aria-label": say.moves, whenDrawn: follow };
  return html("ol", attributes, introduction && html("li", { class: "aside" }, drawComment(introduction)), entries);
}

/** @type {(step: (plies: number) => void) => Child} */
export function drawSteppers(step) {
  /** @type {(sign: string, label: string, plies: number) => Sketch} */
  const stepper = (sign, label, plies) =>
    button(sign, () => step(plies), { class: "stepper", "aria-label": label, title: label });
  return [
    stepper("«", say.first, -Infinity),
    stepper("‹", say.previous, -1),
    stepper("›", say.next, 1),
    stepper("»", say.last, Infinity),
  ];
}

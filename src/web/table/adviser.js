/** @import { Analysis, Game, Question, Score, State } from "../api/types.js" */
/** @import { Mark } from "../board/marks.js" */
import { pieceName } from "../board/pieces.js";
import { kitOf } from "../games/kits.js";
import { say } from "../text/language.js";
import { button, html, refill, row } from "../ui/dom.js";
import { tickBox } from "../ui/fields.js";
import { attempt } from "../ui/notice.js";
import { pointsOf } from "./move-picker.js";
import { seatName } from "./standing.js";

/** @typedef {(question: Question, signal: AbortSignal) => Promise<Analysis>} Analyst */

/** The AI's help with the state on show: a hint, the evaluation, a heat map and beliefs about hidden pieces. */
export class Adviser {
  /** @type {State | undefined} */
  #state;
  /** @type {Analyst | undefined} */
  #analyst;
  /** @type {{search?: Analysis, heat?: Analysis, wantsHint?: boolean, suspect?: string}} For this state only. */
  #advice = {};
  #asked = new Set();
  #requests = new AbortController();
  #hint = button(say.hint, () => this.#want({ wantsHint: true }));
  #evaluation = tickBox("checkbox", { onchange: () => this.#want({}) }, say.evaluation);
  #heat = tickBox("checkbox", { onchange: () => this.#want({}) }, say.heatMap);
  #bar = html("div", { class: "bar" });
  #verdict = html("output");
  #gauge = html("div", { class: "gauge" }, this.#bar, this.#verdict);
  #notes = html("div", { class: "advice", "aria-live": "polite" });
  #game;
  #heatMap;
  #onChange;

  /**
   * @param {Game} game
   * @param {() => void} onChange The marks have changed.
   * @param {AbortSignal} signal
   */
  constructor(game, onChange, signal) {
    this.#game = game;
    this.#heatMap = kitOf(game).heatMap;
    this.#onChange = onChange;
    this.#bar.append(...game.seats.slice(0, 2).map((seat) => html("span", { class: `seat-${seat}` })));
    const controls = row(this.#hint, this.#evaluation.element, this.#heatMap && this.#heat.element);
    this.element = html("section", { class: "card" }, controls, this.#gauge, this.#notes);
    signal.addEventListener("abort", () => this.#requests.abort());
  }

  /**
   * @param {State} state
   * @param {Analyst} [analyst] Absent when this state may not be analysed.
   */
  show(state, analyst) {
    if (state.position !== this.#state?.position || !analyst) {
      this.#requests.abort();
      this.#requests = new AbortController();
      this.#advice = {};
      this.#asked.clear();
    }
    this.#state = state;
    this.#analyst = analyst;
    this.#refresh();
  }

  /** @param {string} point Shows what the piece there may be, if it is hidden. */
  inspect(point) {
    this.#want({ suspect: this.#state?.board[point]?.piece === null ? point : undefined });
  }

  /** @returns {Mark[]} */
  get marks() {
    const { search, heat, wantsHint, suspect } = this.#advice;
    return [
      ...(heat && this.#heatMap && this.#heat.input.checked ? this.#heatMap.marks(heat) : []),
      ...(search && wantsHint ? hintMarks(search.best_move) : []),
      ...(search && suspect ? [/** @type {Mark} */ ({ kind: "hint", point: suspect })] : []),
    ];
  }

  /** @param {{wantsHint?: boolean, suspect?: string}} wish */
  #want(wish) {
    Object.assign(this.#advice, wish);
    this.#refresh();
    this.#onChange();
  }

  /** @type {(kind: "search" | "heat", question: Question) => void} */
  #ask(kind, question) {
    const [analyst, advice, { signal }] = [this.#analyst, this.#advice, this.#requests];
    if (!analyst || this.#asked.has(kind)) return;
    this.#asked.add(kind);
    attempt(async () => {
      advice[kind] = await analyst(question, signal).catch((error) => {
        // The next wish may try again.
        if (!signal.aborted) this.#asked.delete(kind);
        throw error;
      });
      this.#want({});
    });
  }

  #refresh() {
    const { search, wantsHint, suspect } = this.#advice;
    const isEvaluating = this.#evaluation.input.checked;
    if (wantsHint || suspect || isEvaluating) this.#ask("search", {});
    if (this.#heatMap && this.#heat.input.checked) this.#ask("heat", this.#heatMap.question(this.#game));
    this.#hint.disabled = !this.#analyst;
    this.#gauge.hidden = !isEvaluating;
    this.#gauge.classList.toggle("stale", !search);
    if (search) this.#showScore(search.score);
    const hasSecrets = Object.values(this.#state?.board ?? {}).some(({ piece }) => !piece);
    refill(
      this.#notes,
      wantsHint && html("p", {}, search ? say.tryMove(search.best_move) : say.thinking),
      suspect && search ? this.#drawBeliefs(suspect, search) : hasSecrets && html("small", {}, say.inspectHidden),
    );
  }

  /** @param {Score} score */
  #showScore({ value, mate }) {
    const { seats } = this.#game;
    // Scores are the mover's, and the bar is the first seat's. Partners sit two seats apart.
    const lead = seats.indexOf(this.#state?.to_move[0] ?? "") % 2 === 0 ? value : -value;
    const leader = seatName(seats[lead >= 0 ? 0 : 1]);
    this.#bar.style.setProperty("--share", `${50 + 50 * lead}%`);
    this.#verdict.value = mate ? say.winsIn(leader, Math.abs(mate)) : `${leader} +${Math.abs(lead).toFixed(2)}`;
  }

  /** @type {(point: string, analysis: Analysis) => HTMLElement} */
  #drawBeliefs(point, { beliefs }) {
    const likely = Object.entries(beliefs?.[point] ?? {}).filter(([, chance]) => chance >= 0.005);
    const rows = likely
      .sort(([, one], [, other]) => other - one)
      .map(([piece, chance]) =>
        html(
          "li",
          {},
          html("span", {}, pieceName(this.#game, { seat: "", piece })),
          html("progress", { value: chance }),
          html("span", {}, `${Math.round(100 * chance)}%`),
        ),
      );
    return html("div", {}, html("p", {}, say.mayBe(point)), html("ul", { class: "beliefs" }, ...rows));
  }
}

/** @type {(move: string) => Mark[]} */
function hintMarks(move) {
  const [step, removal] = move.split("x");
  const [from, to] = pointsOf(step);
  /** @type {Mark[]} */
  const marks = to ? [{ kind: "arrow", from, to }] : [];
  for (const point of [!to && from, removal]) if (point) marks.push({ kind: "hint", point });
  return marks;
}

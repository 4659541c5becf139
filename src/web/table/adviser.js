/** @import { Analysis, Game, Question, Setup, State } from "../api/types.js" */
/** @import { Mark } from "../board/marks.js" */
import { analyse } from "../api/games.js";
import { kitOf } from "../games/kits.js";
import { say } from "../text/language.js";
import { describeResult, seatName } from "../text/terms.js";
import { button, card, classes, html, row } from "../ui/dom.js";
import { checkbox } from "../ui/fields.js";
import { Latest } from "../ui/latest.js";
import { explain } from "../ui/notice.js";
import { notationOf, readable } from "./notation.js";
import { adviceMarks } from "./standing.js";

/** @typedef {(question: Question, signal: AbortSignal) => Promise<Analysis>} Analyst */

/** @type {(game: Game, setup: Setup) => Analyst} For a position whose every piece the viewer knows. */
export function analystFor(game, setup) {
  const variant = kitOf(game).openVariant ?? setup.variant;
  return (question, signal) => analyse(game.id, { ...setup, variant, ...question }, notationOf(game), signal);
}

/** The AI's help with the state on show: a hint, the evaluation and a heat map. */
export class Adviser {
  /** @type {Latest<Analysis>} */
  #search = new Latest();
  /** @type {Latest<Analysis>} */
  #heat = new Latest();
  /** @type {string | undefined} The position that a hint was asked for. */
  #hinted;
  #isEvaluating = false;
  #showsHeat = false;
  #lead = 0;
  #game;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
  }

  /** @type {(state: State, analyst?: Analyst) => Analysis | undefined} */
  search(state, analyst) {
    return analyst && this.#search.get([state.position, state.ply], (signal) => analyst({}, signal));
  }

  /**
   * @param {State} state
   * @param {Analyst} [analyst] Absent when this state may not be analysed.
   */
  advise(state, analyst) {
    const { heatMap } = kitOf(this.#game);
    if (this.#hinted !== state.position) this.#hinted = undefined;
    const wantsHint = Boolean(analyst && this.#hinted);
    const search = wantsHint || this.#isEvaluating ? this.search(state, analyst) : undefined;
    const heat =
      analyst && heatMap && this.#showsHeat && !state.details.opening
        ? this.#heat.get(state.position, (signal) => analyst(heatMap.question(this.#game), signal))
        : undefined;
    const askHint = () => {
      this.#hinted = state.position;
      if (this.#search.error) this.#search.forget();
    };
    const waiting = this.#search.error ? explain(this.#search.error) : say.thinking;
    const hint = search && say.tryMove(search.notated_best_move ?? readable(search.best_move));
    const controls = row(
      checkbox(say.evaluation, this.#isEvaluating, (isOn) => (this.#isEvaluating = isOn)),
      heatMap && checkbox(say.heatMap, this.#showsHeat, (isOn) => (this.#showsHeat = isOn)),
    );
    return {
      /** @type {Mark[]} */
      marks: [
        heat ? (heatMap?.marks(heat) ?? []) : [],
        search && wantsHint ? adviceMarks(search.best_move) : [],
      ].flat(),
      note: wantsHint ? (hint ?? waiting) : undefined,
      hintButton: button(say.hint, askHint, { disabled: !analyst }),
      panel: card("advice", false, controls, this.#isEvaluating && this.#drawGauge(state, search, analyst && waiting)),
    };
  }

  /** @type {(state: State, search?: Analysis, waiting?: string) => import("../ui/dom.js").Sketch} */
  #drawGauge({ to_move: [mover], result }, search, waiting) {
    const { seats } = this.#game;
    let verdict = waiting ?? "";
    if (search) {
      const { value, mate, exact } = search.score;
      // Scores are the mover's, and the bar is the first seat's. Partners sit two seats apart.
      this.#lead = seats.indexOf(mover) % 2 === 0 ? value : -value;
      const team = seats.filter((_, index) => index % 2 === (this.#lead >= 0 ? 0 : 1));
      const leader = team.map(seatName).join("/");
      if (mate) verdict = say.winsIn(leader, Math.abs(mate));
      else if (exact) verdict = exact === "draw" ? say.perfectDraw : say.perfectWin(leader);
      else verdict = `${leader} +${Math.abs(this.#lead).toFixed(2)}`;
    } else if (result) {
      this.#lead = result.winners.length === 0 ? 0 : result.winners.includes(seats[0]) ? 1 : -1;
      verdict = describeResult(result);
    }
    const halves = seats.slice(0, 2).map((seat) => html("span", { class: `seat-${seat}` }));
    return html(
      "div",
      { class: classes("gauge", !search && !result && "stale") },
      html("div", { class: "bar", "--share": `${50 + 50 * this.#lead}%` }, halves),
      html("output", {}, verdict),
    );
  }
}

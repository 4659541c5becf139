/** @import { Game, Review, Schemas } from "../api/types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Study } from "./study.js" */
/** @import { Node } from "./tree.js" */
import { review } from "../api/games.js";
import { isOpenGame } from "../games/kits.js";
import { retryLink } from "../links.js";
import { notationOf, readable } from "../table/notation.js";
import { adviceMarks } from "../table/standing.js";
import { say } from "../text/language.js";
import { seatName } from "../text/terms.js";
import { drawChart } from "../ui/chart.js";
import { command, isRunning, run } from "../ui/commands.js";
import { button, card, html, row } from "../ui/dom.js";
import { redraw } from "../ui/screen.js";
import { go } from "../visit.js";

/** @type {Record<Schemas["MoveLabel"], string>} */
const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??", missed_win: "?" };

/** @type {Map<string, Review>} By game, so that a review is still there after trying a move again. */
const reviews = new Map();

/** The review of a study's main line. */
export class ReviewPanel {
  #progress = 0;
  /** @type {{version: number, key: string, line: Node[]} | undefined} */
  #main;
  #game;
  #study;

  /**
   * @param {Game} game
   * @param {Study} study
   * @param {string} [session] The finished one that the main line is. Its review is fetched at once.
   */
  constructor(game, study, session) {
    this.#game = game;
    this.#study = study;
    if (session && !this.review) run(say.review, () => this.#fetch(session));
  }

  get #mainLine() {
    const { version, tree } = this.#study;
    if (this.#main?.version === version) return this.#main;
    const key = JSON.stringify([this.#game.id, notationOf(this.#game), this.#study.setupWith(tree.end.moves)]);
    return (this.#main = { version, key, line: tree.root.line });
  }

  get review() {
    return reviews.get(this.#mainLine.key);
  }

  /** @param {Node} node Nothing for a move off the main line. */
  #entryOf(node) {
    return this.#mainLine.line[node.ply] === node ? this.review?.moves[node.ply - 1] : undefined;
  }

  /** @param {Node} node */
  drawSign(node) {
    const label = this.#entryOf(node)?.label;
    return label && html("span", { class: `sign ${label}`, title: say.labels[label] }, SIGNS[label]);
  }

  /** What was wrong with the move at the cursor, if anything. */
  get lapse() {
    const entry = this.#entryOf(this.#study.cursor);
    if (!entry?.label) return undefined;
    const better = entry.notated_line?.[0] ?? entry.best.split(" ").map(readable).join(" ");
    return { note: say.betterWas(say.labels[entry.label], better), marks: adviceMarks(entry.best), entry };
  }

  /** @returns {Child} */
  drawActions() {
    const { review: made, lapse } = this;
    const { cursor, tree } = this.#study;
    if (!made) return tree.end.ply > 0 && command(say.review, () => this.#fetch(), { class: "primary" });
    const marked = made.moves.filter(({ label }) => label);
    const next = marked.find(({ ply }) => ply > cursor.ply) ?? marked[0];
    return [
      lapse && button(say.tryAgain, () => this.#tryAgain(made, lapse.entry), { class: "primary" }),
      next && button(say.nextMistake, () => this.#goTo(next.ply)),
    ];
  }

  /** @returns {Child} */
  draw() {
    const { review: made } = this;
    if (!made)
      return (
        isRunning(say.review) &&
        card("review", say.review, html("progress", { value: this.#progress, "aria-label": say.review }))
      );
    const chart = drawChart({
      label: say.winningChances(seatName(this.#game.seats[0])),
      values: [made.moves[0]?.chances ?? 50, ...made.moves.map(({ chances }) => chances)],
      range: [0, 100],
      dots: new Map(made.moves.flatMap(({ ply, label }) => (label ? [[ply, label]] : []))),
      cursor: this.#entryOf(this.#study.cursor)?.ply,
      onPick: (ply) => this.#goTo(ply),
    });
    const seats = Object.keys(made.accuracy);
    /** @type {(head: Child, cell: (seat: string) => string) => Child} */
    const drawRow = (head, cell) =>
      html(
        "tr",
        {},
        html("th", { scope: "row" }, head),
        seats.map((seat) => html("td", {}, cell(seat))),
      );
    const counts = Object.entries(say.labels).map(([kind, name]) =>
      drawRow(html("span", { class: `sign ${kind}` }, name), (seat) =>
        String(made.moves.filter((move) => move.seat === seat && move.label === kind).length),
      ),
    );
    const table = html(
      "table",
      {},
      html(
        "thead",
        {},
        html(
          "tr",
          {},
          html("td"),
          seats.map((seat) => html("th", {}, seatName(seat))),
        ),
      ),
      html(
        "tbody",
        {},
        drawRow(say.accuracy, (seat) => `${Math.round(made.accuracy[seat])}%`),
        counts,
      ),
    );
    const { turning_point: turning } = made;
    const toTurning = typeof turning === "number" && row(button(say.turningPoint(turning), () => this.#goTo(turning)));
    return card(
      "review",
      say.winningChances(seatName(this.#game.seats[0])),
      made.moves.length > 0 && chart,
      table,
      toTurning,
    );
  }

  /** @param {number} ply */
  #goTo(ply) {
    this.#study.goTo(this.#mainLine.line[ply]);
  }

  /** @type {(made: Review, entry: Schemas["ReviewedMove"]) => void} */
  #tryAgain({ moves }, { ply, seat }) {
    const start = moves.slice(0, ply).findLastIndex((move) => move.seat !== seat) + 1;
    // With hidden pieces nothing can judge another move, so the player only gets the position back.
    if (!isOpenGame(this.#game)) return this.#goTo(start);
    this.#study.save();
    go(retryLink(this.#game.id, this.#study.setupWith(this.#mainLine.line[start].moves)));
  }

  /** @param {string} [session] */
  async #fetch(session) {
    const { key } = this.#mainLine;
    const subject = session
      ? { session }
      : { game: this.#game.id, setup: this.#study.setupWith(this.#study.tree.end.moves) };
    this.#progress = 0;
    reviews.set(key, await review(subject, notationOf(this.#game), (share) => ((this.#progress = share), redraw())));
  }
}

// A record or a position, outside any session. The user moves for every seat.

/** @import { Game, GameRecord, Schemas, Seat, State } from "../api/types.js" */
/** @import { Page } from "../routes.js" */
/** @import { Position } from "./study.js" */
import { describeGame, drawPicture, playOut, writeRecord } from "../api/games.js";
import { getRecord } from "../api/sessions.js";
import { levelField } from "../forms/level-choice.js";
import { seatField } from "../forms/seat-choice.js";
import { isOpenGame, kitOf } from "../games/kits.js";
import { editorLink, unpacked } from "../links.js";
import { aiSeat, chosenLevel, findSession, startSession } from "../seating.js";
import { Adviser, analystFor } from "../table/adviser.js";
import { drawPass } from "../table/choices.js";
import { drawSteppers } from "../table/move-list.js";
import { notationOf } from "../table/notation.js";
import { Table } from "../table/table.js";
import { Toolbox } from "../table/toolbox.js";
import { say } from "../text/language.js";
import { describeResult } from "../text/terms.js";
import { command } from "../ui/commands.js";
import { confirm } from "../ui/dialogs.js";
import { linkButton, row } from "../ui/dom.js";
import { fields } from "../ui/fields.js";
import { drawFailure, explain } from "../ui/notice.js";
import { ExplorerPanel } from "./explorer-panel.js";
import { drawHeaders, drawNotes } from "./notes-panel.js";
import { ReviewPanel } from "./review-panel.js";
import { Study } from "./study.js";
import { drawTree } from "./tree-list.js";

/** @type {(gameId: string, record: GameRecord, session?: string) => Promise<Page>} */
async function open(gameId, record, session) {
  const game = await describeGame(gameId, record.setup);
  return new StudyPage(game, record, await playOut(gameId, record.setup, notationOf(game)), session);
}

/** @type {(game: string, packed?: string) => Promise<Page>} */
export const studyPage = async (game, packed) => open(game, history.state?.record ?? unpacked(packed, { setup: {} }));

/** @type {(id: string) => Promise<Page>} A finished session, from the side that the viewer played. */
export async function reviewPage(id) {
  const { view } = await findSession(id);
  if (view.status !== "finished") return { draw: () => drawFailure(say.notFinished) };
  history.replaceState({ ...history.state, side: view.you }, "");
  return open(view.game, await getRecord(id), id);
}

class StudyPage {
  title = say.study;
  #explorer = new ExplorerPanel();
  #game;
  #record;
  #study;
  #table;
  #adviser;
  #review;
  #toolbox;
  #moveNotes;

  /**
   * @param {Game} game
   * @param {GameRecord} record
   * @param {State} last
   * @param {string} [session]
   */
  constructor(game, record, last, session) {
    const study = (this.#study = new Study(game, record, last));
    this.#game = game;
    this.#record = record;
    this.#table = new Table(game, history.state?.side ?? game.seats[0]);
    this.#adviser = new Adviser(game);
    this.#review = new ReviewPanel(game, study, session);
    this.#moveNotes = { notes: kitOf(game).drawMoveNotes?.(last), line: study.tree.root.line };
    this.#toolbox = new Toolbox(game, record.setup, this.#table, {
      play: (move) => study.queue.play(move),
      record: (format, notation) => writeRecord(game.id, study.tree.toRecord(), format, notation),
      picture: (name) => drawPicture(game.id, study.setupWith(study.cursor.moves), name, this.#table.side),
    });
  }

  /** @param {number} plies */
  step(plies) {
    this.#study.step(plies);
  }

  draw() {
    const [game, study, review] = [this.#game, this.#study, this.#review];
    const { position, setup, isStale, cursor } = study;
    const mayMove = position.legal_moves.length > 0;
    const play = (/** @type {string} */ move) => study.queue.play(move);
    const analyst = analystFor(game, setup);
    const advice = this.#adviser.advise(position, mayMove && !isStale && !position.result ? analyst : undefined);
    const lapse = isStale ? undefined : review.lapse;
    const { notes, line } = this.#moveNotes;
    const ruling = position.ruling && say.ourRuling(describeResult(position.ruling));
    return this.#table.draw({
      state: position,
      rules: setup,
      session: { seats: this.#names() },
      isStale,
      pending: study.queue.pending,
      play: mayMove ? play : undefined,
      marks: [...(lapse?.marks ?? []), ...advice.marks],
      headline: study.error ? explain(study.error) : undefined,
      note: advice.note ?? lapse?.note ?? ruling ?? undefined,
      actions: (choices) =>
        choices.length > 0
          ? choices
          : [
              !review.review && drawPass(kitOf(game), position, position.to_move[0], play),
              review.drawActions(),
              !lapse && command(say.playFromHere, () => this.#playOn(position), { disabled: !mayMove }),
            ],
      steps: [drawSteppers((plies) => study.step(plies)), advice.hintButton],
      moves: drawTree(study, (node) => [review.drawSign(node), line[node.ply] === node && notes?.get(node.ply)]),
      panels: [
        review.draw(),
        advice.panel,
        isOpenGame(game) && this.#explorer.draw(game, study.setupWith(cursor.moves), play),
        drawNotes(study),
        drawHeaders(this.#record),
        row(linkButton(say.editPosition, editorLink(game.id, { ...study.setupWith([]), position: position.position }))),
        this.#toolbox.draw(position.position),
      ],
    });
  }

  /** Those of the record's tags that are named after a seat. */
  #names() {
    const tags = Object.entries(this.#record.tags ?? {}).map(([name, value]) => [name.toLowerCase(), value]);
    const named = tags.filter(([seat, name]) => this.#game.seats.some((own) => own === seat) && name !== "?" && name);
    return Object.fromEntries(named.map(([seat, name]) => [seat, { type: /** @type {const} */ ("human"), name }]));
  }

  /** @param {Position} position */
  async #playOn({ to_move: movers }) {
    const { seats, id } = this.#game;
    let side = movers[0];
    const choices = () =>
      fields(
        seatField(say.side, seats, side, (seat) => (side = seat)),
        levelField(this.#game),
      );
    if (!(await confirm(say.playFromHere, say.start, choices))) return;
    /** @type {(seat: Seat) => Schemas["SeatSettings"]} */
    const occupant = (seat) => (seat === side ? { type: "human" } : aiSeat(chosenLevel()));
    await startSession({
      ...this.#study.setup,
      game: id,
      seats: Object.fromEntries(seats.map((seat) => [seat, occupant(seat)])),
    });
  }
}

// A record or a position, outside any session. The user moves for every seat, and the address holds the game.

/** @import { GameRecord, NewSession, Occupant, Setup } from "../api/types.js" */
/** @import { Source } from "../table/table.js" */
import { analyse, describeGame, playOut, writeRecord } from "../api/rest.js";
import { studyLink } from "../links.js";
import { DEFAULT_LEVEL, aiSeat, startSession } from "../seating.js";
import { recall } from "../storage.js";
import { Table } from "../table/table.js";
import { say } from "../text/language.js";
import { button, html, refill, row } from "../ui/dom.js";
import { attempt } from "../ui/notice.js";

/**
 * @param {string} gameId
 * @param {GameRecord} record
 * @param {AbortSignal} signal
 */
export async function studyPage(gameId, record, signal) {
  const [game, opened] = await Promise.all([describeGame(gameId, record.setup), playOut(gameId, record.setup)]);
  let latest = { ...opened, variant: record.setup.variant, result: record.result ?? opened.result };
  /** @type {(moves: string[]) => Setup} */
  const setupWith = (moves) => ({ ...record.setup, moves });
  /** @type {(occupant: (seat: string) => Occupant, moves: string[]) => NewSession} */
  const sessionWith = (occupant, moves) => ({
    ...setupWith(moves),
    game: gameId,
    seats: Object.fromEntries(game.seats.map((seat) => [seat, occupant(seat)])),
  });

  /** @type {Source} */
  const source = {
    fetchState: ({ ply, notation }) => playOut(gameId, setupWith(latest.moves.slice(0, ply)), notation),
    mayMove: (state) => state.legal_moves.length > 0,
    analyst: (state) => (question, cancel) => analyse(gameId, setupWith(state.moves), question, cancel),
    async play(move, { moves, ply }) {
      // Playing the game's own next move only steps forward; any other starts a new line.
      if (move !== latest.moves[ply]) {
        latest = { ...latest, ...(await playOut(gameId, setupWith([...moves, move]))) };
        signal.throwIfAborted();
        record = { setup: setupWith(latest.moves), tags: record.tags };
        history.replaceState(null, "", studyLink(gameId, record));
        table.show(latest);
      }
      await table.goTo(ply + 1);
    },
    record: (format) => writeRecord(gameId, record, format),
  };

  const playOn = () => {
    const { moves, to_move: movers } = table.shown;
    const [name, level] = [recall("name") || undefined, recall("level") ?? DEFAULT_LEVEL];
    const you = movers[0] ?? game.seats[0];
    return startSession(sessionWith((seat) => (seat === you ? { type: "human", name } : aiSeat(level)), moves));
  };

  const table = new Table(game, latest, source, signal);
  table.show(latest);
  const playButton = row(button(say.playFromHere, () => attempt(playOn)));
  refill(table.controls, drawTags(record.tags ?? {}), drawWarnings(record.warnings ?? []), playButton);
  return table.element;
}

/** @param {{detail: string}[]} warnings */
function drawWarnings(warnings) {
  const items = warnings.map(({ detail }) => html("li", {}, detail));
  return items.length > 0 && html("ul", { class: "card warnings" }, ...items);
}

/** @param {Record<string, string>} tags */
function drawTags(tags) {
  const entries = Object.entries(tags).flatMap(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]);
  return entries.length > 0 && html("dl", { class: "card tags" }, ...entries);
}

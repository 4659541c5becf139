// When the AI may help with a session.

/** @import { LiveSession } from "../api/live-session.js" */
/** @import { Game, State, View } from "../api/types.js" */
/** @import { Analyst } from "../table/adviser.js" */
import { askHint } from "../api/sessions.js";
import { analystFor } from "../table/adviser.js";
import { notationOf } from "../table/notation.js";

/** @type {(view: View) => boolean} Whether the viewer knows every piece, as analysis without a session must. */
export const knowsAll = (view) => !view.start_position.includes("?") && view.layouts_due.length === 0;

/** @param {View} view In a game without hints nobody gets help until it ends, since a player can also watch. */
export function allowsHelp(view) {
  if (view.status !== "playing") return view.status === "finished";
  const hasPeople = Object.values(view.seats).some(({ type }) => type !== "ai");
  return (view.hints || !hasPeople) && Boolean(view.you || knowsAll(view));
}

/** @type {(game: Game, live: LiveSession, state: State) => Analyst | undefined} */
export function analystOf(game, { view, access }, state) {
  const notation = notationOf(game);
  if (!allowsHelp(view) || state.to_move.length === 0) return undefined;
  if (state === view && view.you) {
    // An opponent's turn is usually over too soon to be worth a search.
    return view.to_move.includes(view.you)
      ? (question, signal) => askHint(access, question, notation, signal)
      : undefined;
  }
  const setup = { variant: view.variant, options: view.options, position: view.start_position, moves: state.moves };
  return knowsAll(view) ? analystFor(game, setup) : undefined;
}

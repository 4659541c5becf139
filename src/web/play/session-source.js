/** @import { LiveSession } from "../api/live-session.js" */
/** @import { Setup, View } from "../api/types.js" */
/** @import { Source } from "../table/table.js" */
import { analyse, askHint, getRecord, getSession } from "../api/rest.js";

/** @type {(view: View) => boolean} Whether the viewer knows every piece, as analysis without a session must. */
export const knowsAll = (view) => !view.start_position.includes("?") && view.layouts_due.length === 0;

/** @type {(view: View) => boolean} In a game without hints, players get no help until it ends. */
export const allowsHelp = (view) => (view.you && view.status !== "finished" ? view.hints : knowsAll(view));

/** @type {(view: View, moves: string[]) => Setup} */
export const setupOf = ({ variant, options, start_position: position }, moves) => ({
  variant,
  options,
  position,
  moves,
});

/**
 * @param {LiveSession} live
 * @returns {Source}
 */
export function sessionSource(live) {
  /** @type {Source["mayMove"]} */
  const mayMove = (state) => state === live.view && state.to_move.some((seat) => seat === live.view.you);
  return {
    mayMove,
    fetchState: (query) => getSession(live.access, query),
    play: (move) => live.send({ type: "move", move, revision: live.view.revision }),
    record: (format) => getRecord(live.access, format),
    analyst(state) {
      const { view } = live;
      if (!allowsHelp(view)) return undefined;
      if (mayMove(state)) return (question, signal) => askHint(live.access, question, signal);
      // An opponent's turn is usually over too soon to be worth a search.
      if (!knowsAll(view) || (view.you && state === view)) return undefined;
      return (question, signal) => analyse(view.game, setupOf(view, state.moves), question, signal);
    },
  };
}

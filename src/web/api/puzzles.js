// The routes of puzzles.

/** @import { Notation, Schemas, State } from "./types.js" */
import { SEARCH_MS } from "./games.js";
import { requestJson } from "./http.js";

/** @typedef {Omit<Schemas["Puzzle"], "details"> & State} Puzzle */

/** @type {(game: string) => Promise<Schemas["PuzzleThemes"]>} */
export const listThemes = (game) => requestJson(`/games/${game}/puzzles`, { player: "if any" });

/** @type {(game: string, query: {theme?: string, difficulty?: string, daily?: boolean}, signal?: AbortSignal) => Promise<Puzzle>} */
export const drawPuzzle = (game, query, signal) =>
  requestJson(`/games/${game}/puzzle`, { query, player: "if any", signal });

/** @type {(game: string, id: string) => Promise<Puzzle>} */
export const getPuzzle = (game, id) => requestJson(`/games/${game}/puzzles/${id}`, { player: "if any" });

/**
 * @param {string} game
 * @param {Schemas["AttemptRequest"]} attempt
 * @param {Notation} [notation]
 * @returns {Promise<Omit<Schemas["AttemptResult"], "details"> & State>}
 */
export const tryPuzzle = (game, attempt, notation) =>
  requestJson(`/games/${game}/puzzle/attempt`, {
    body: attempt,
    query: { notation },
    player: "needed",
    workMs: SEARCH_MS,
  });

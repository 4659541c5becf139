// The routes of tournaments. Those that take an owner's token act as the player without one.

/** @import { Schemas, Tournament } from "./types.js" */
import { requestFile, requestJson, requestOnce } from "./http.js";

/** @type {(cursor: string | undefined, signal: AbortSignal) => Promise<Schemas["TournamentPage"]>} */
export const listTournaments = (cursor, signal) =>
  requestJson("/tournaments", { query: { cursor, limit: 10 }, player: "if any", signal });

/** @type {(tournament: Schemas["TournamentRequest"]) => Promise<Schemas["CreatedTournament"]>} */
export const createTournament = (tournament) =>
  requestJson("/tournaments", { body: tournament, player: "needed", creates: true });

/** @type {(id: string, signal?: AbortSignal) => Promise<Tournament>} */
export const getTournament = (id, signal) => requestJson(`/tournaments/${id}`, { signal });

/** @type {(id: string, round: number, signal: AbortSignal) => Promise<Schemas["TournamentGames"]>} */
export const getRound = (id, round, signal) => requestJson(`/tournaments/${id}/games`, { query: { round }, signal });

/** @type {(id: string, entrant: Schemas["EntrantRequest"], token?: string) => Promise<unknown>} */
export const enter = (id, entrant, token) =>
  requestJson(`/tournaments/${id}/entrants`, { body: entrant, token, player: "needed", creates: true });

/** @type {(id: string, entrant: number) => Promise<void>} */
export const withdraw = (id, entrant) =>
  requestOnce(`/tournaments/${id}/entrants/${entrant}`, { method: "DELETE", player: "needed" });

/** @type {(id: string, token: string) => Promise<void>} */
export const startTournament = (id, token) => requestOnce(`/tournaments/${id}/start`, { method: "POST", token });

/** @type {(id: string, token: string) => Promise<void>} */
export const deleteTournament = (id, token) => requestOnce(`/tournaments/${id}`, { method: "DELETE", token });

/** @type {(id: string, name: "record" | "cross-table.csv") => Promise<File>} */
export const getTournamentFile = (id, name) => requestFile(`/tournaments/${id}/${name}`, name);

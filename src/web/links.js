// The client's addresses. They are fragments, so the server needs only one page.

/** @import { GameRecord } from "./api/types.js" */

/** @type {(id: string) => string} */
export const sessionLink = (id) => `#/play/${id}`;

/** @type {(id: string) => string} Shows the session from its first move, however far it has got. */
export const replayLink = (id) => `#/replay/${id}`;

/** @type {(game: string, record: GameRecord) => string} */
export const studyLink = (game, record) => `#/study/${game}/${encodeURIComponent(JSON.stringify(record))}`;

/**
 * @param {string} hash
 * @returns {{page: "start"} | {page: "play" | "replay", id: string} | {page: "study", game: string, record: GameRecord}}
 */
export function readLink(hash) {
  const [, page, name, data] = hash.match(/^#\/(play|replay|study)\/([\w-]+)(?:\/(.+))?$/) ?? [];
  if (page === "play" || page === "replay") return { page, id: name };
  if (page === "study")
    return { page, game: name, record: data ? JSON.parse(decodeURIComponent(data)) : { setup: {} } };
  return { page: "start" };
}

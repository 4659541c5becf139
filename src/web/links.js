// The client's addresses. They are fragments, so the server needs only one page.

/** @import { GameRecord } from "./api/types.js" */

/** @type {(id: string) => string} */
export const sessionLink = (id) => `#/play/${id}`;

/** @type {(id: string) => string} Shows the session from its first move, however far it has got. */
export const replayLink = (id) => `#/replay/${id}`;

/** Browsers cut an address short from about a megabyte. */
const LONGEST_LINK = 500_000;

/** @type {(game: string, record: GameRecord) => string} A tree that would make it too long is left out. */
export function studyLink(game, record) {
  const link = `#/study/${game}/${encodeURIComponent(JSON.stringify(record))}`;
  return link.length > LONGEST_LINK && record.tree ? studyLink(game, { ...record, tree: undefined }) : link;
}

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

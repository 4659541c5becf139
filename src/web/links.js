// The client's addresses. They are fragments, so the server needs only one page.

/** @import { GameRecord, Setup } from "./api/types.js" */

/** Browsers cut an address short from about a megabyte. */
const LONGEST_LINK = 500_000;

/** @type {(value: object) => string} */
const packed = (value) => encodeURIComponent(JSON.stringify(value));

/** @type {(text: string | undefined, otherwise?: any) => any} */
export const unpacked = (text, otherwise) => (text ? JSON.parse(decodeURIComponent(text)) : otherwise);

/** @type {(id: string) => string} */
export const sessionLink = (id) => `#/play/${id}`;

/** @type {(id: string) => string} Shows the session from its first move, however far it has got. */
export const replayLink = (id) => `#/replay/${id}`;

/** @type {(id: string) => string} */
export const reviewLink = (id) => `#/review/${id}`;

/** @type {(game: string, record: GameRecord) => string} A tree that would make it too long is left out. */
export function studyLink(game, record) {
  const link = `#/study/${game}/${packed(record)}`;
  return link.length > LONGEST_LINK && record.tree ? studyLink(game, { ...record, tree: undefined }) : link;
}

/** @type {(game: string, setup: Setup) => string} */
export const editorLink = (game, setup) => `#/editor/${game}/${packed(setup)}`;

/** @type {(game: string, id?: string) => string} */
export const puzzleLink = (game, id) => `#/puzzles/${game}${id ? `/${encodeURIComponent(id)}` : ""}`;

/** @type {(game: string, setup: Setup) => string} A mistake, as a puzzle. */
export const retryLink = (game, setup) => `#/retry/${game}/${packed(setup)}`;

/** @type {(id: string) => string} */
export const playerLink = (id) => `#/players/${id}`;

/** @type {(id: string) => string} */
export const tournamentLink = (id) => `#/tournaments/${id}`;

/** @type {(link: string) => string} For sending to someone else. */
export const absolute = (link) => new URL(`./${link}`, location.href).href;

// Which page each address opens.

/** @import { Child } from "./ui/dom.js" */
import { homePage } from "./home/home-page.js";
import { accountPage } from "./people/account-page.js";
import { leaderboardPage } from "./people/leaderboard-page.js";
import { profilePage } from "./people/profile-page.js";
import { playPage, replayPage } from "./play/play-page.js";
import { puzzlePage, retryPage } from "./puzzles/puzzle-page.js";
import { editorPage } from "./study/editor-page.js";
import { filePage, openPage } from "./study/open-page.js";
import { reviewPage, studyPage } from "./study/study-page.js";
import { say } from "./text/language.js";
import { tournamentsPage } from "./tournaments/list-page.js";
import { tournamentPage } from "./tournaments/tournament-page.js";
import { drawFailure, explain } from "./ui/notice.js";

/**
 * A page has nothing to clean up: what it starts ends with the visit's signal.
 * @typedef {object} Page
 * @property {string} [title]
 * @property {() => Child} draw
 * @property {(plies: number) => void} [step] Through its moves, if it has any.
 */

/** @type {[pattern: RegExp, open: (...parts: string[]) => Promise<Page>][]} */
const ROUTES = [
  [/^$/, homePage],
  [/^play\/([\w-]+)$/, playPage],
  [/^replay\/([\w-]+)$/, replayPage],
  [/^review\/([\w-]+)$/, reviewPage],
  [/^study$/, openPage],
  [/^study\/(\w+)(?:\/(.+))?$/, studyPage],
  [/^file$/, filePage],
  [/^editor\/(\w+)(?:\/(.+))?$/, editorPage],
  [/^puzzles(?:\/(\w+))?(?:\/([^/]+))?$/, puzzlePage],
  [/^retry\/(\w+)\/(.+)$/, retryPage],
  [/^tournaments$/, tournamentsPage],
  [/^tournaments\/([\w-]+)$/, tournamentPage],
  [/^leaders$/, leaderboardPage],
  [/^players\/([\w-]+)$/, profilePage],
  [/^account$/, accountPage],
];

/** @type {(hash: string) => Promise<Page>} */
export async function openRoute(hash) {
  // A link in a message often takes the sentence's last mark with it.
  const path = hash.replace(/^#\/?/, "").replace(/(?:[.,;:!?)/]|%E3%80%82|%EF%BC%[89][1C9F])+$/i, "");
  const [pattern, open] = ROUTES.find(([pattern]) => pattern.test(path)) ?? [];
  if (!pattern || !open) return { draw: () => drawFailure(say.noSuchPage) };
  return open(...(path.match(pattern)?.slice(1) ?? [])).catch((error) => ({ draw: () => drawFailure(explain(error)) }));
}

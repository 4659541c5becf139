/** @import { Game, Summary } from "../api/types.js" */
import { listSessions } from "../api/rest.js";
import { sessionLink } from "../links.js";
import { takeSeat } from "../seating.js";
import { recall } from "../storage.js";
import { occupantName } from "../table/players.js";
import { language, localName, say } from "../text/language.js";
import { button, html, refill, repeatUntilAborted } from "../ui/dom.js";
import { attempt } from "../ui/notice.js";

const REFRESH_MS = 4000;
const RECENT_GAMES = 4;

/** @type {(games: Game[], id: string, game: string, about: string, action: HTMLElement) => HTMLElement} */
function drawListing(games, id, gameId, about, action) {
  const game = games.find((each) => each.id === gameId);
  const text = html("div", {}, html("strong", {}, game ? localName(game) : gameId), html("small", {}, about));
  return html("li", { "data-session": id }, text, action);
}

/** @type {(id: string, label: string) => HTMLElement} */
const openButton = (id, label) => html("a", { class: "button", href: sessionLink(id) }, label);

/** @param {Summary} session */
function lobbyAction({ id, status }) {
  if (recall("seats")?.[id]) return openButton(id, say.resume);
  if (status !== "waiting") return openButton(id, say.watch);
  return button(say.join, () => attempt(() => takeSeat(id)), { class: "primary" });
}

/**
 * The public sessions that can be joined or watched.
 * @param {Game[]} games
 * @param {AbortSignal} signal
 */
export function drawLobby(games, signal) {
  const list = html("ul", { class: "listings" });
  const refresh = async () => {
    const pages = await Promise.all([listSessions("waiting"), listSessions("playing")]).catch(() => undefined);
    const listings = pages?.flat().map((session) => {
      const players = Object.values(session.seats).map(occupantName).join(" · ");
      return drawListing(games, session.id, session.game, players, lobbyAction(session));
    });
    const excuse = html("li", { class: "empty" }, pages ? say.emptyLobby : say.unreachable);
    refill(list, ...(listings?.length ? listings : [excuse]));
  };
  refresh();
  repeatUntilAborted(REFRESH_MS, () => document.hidden || refresh(), signal);
  return html("section", { class: "card lobby" }, html("h2", {}, say.lobby), list);
}

/**
 * The sessions in which this browser last took a seat.
 * @param {Game[]} games
 */
export function drawRecentGames(games) {
  const listings = Object.entries(recall("seats") ?? {})
    .sort(([, one], [, other]) => other.since - one.since)
    .slice(0, RECENT_GAMES)
    .map(([id, { game, since }]) => {
      const when = new Date(since).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
      return drawListing(games, id, game, when, openButton(id, say.resume));
    });
  const list = html("ul", { class: "listings" }, ...listings);
  return listings.length > 0 && html("section", { class: "card" }, html("h2", {}, say.yourGames), list);
}

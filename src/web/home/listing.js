// A game as a row of a list.

/** @import { GameRow, Summary, View } from "../api/types.js" */
/** @import { Child } from "../ui/dom.js" */
import { sessionLink } from "../links.js";
import { say } from "../text/language.js";
import { describeResult, describeTerms, describeTime, isolated, occupantName, signed } from "../text/terms.js";
import { classes, html } from "../ui/dom.js";

/** @typedef {(GameRow | View & {your_turn: boolean}) & Partial<Pick<GameRow, "rating_change">>} OwnGame */

/** @type {(title: string, about: string) => Child} */
export const drawAbout = (title, about) => html("div", {}, html("bdi", {}, title), html("small", {}, about));

/** @type {(session: Pick<Summary, "seats">, except?: string | null) => string} */
export const namesIn = ({ seats }, except) =>
  Object.entries(seats)
    .flatMap(([seat, occupant]) => (seat === except ? [] : isolated(occupantName(occupant))))
    .join(" · ");

/** @param {OwnGame} game */
function describeState({ status, result, you, your_turn: isYourTurn, rating_change: change }) {
  if (!result) return isYourTurn ? say.yourTurn : status === "waiting" ? say.waitingForPlayers : say.theirTurn;
  if (result.reason === "aborted") return describeResult(result);
  const verdict = result.winners.length === 0 ? "draw" : result.winners.some((seat) => seat === you) ? "won" : "lost";
  return [say.verdicts[verdict], typeof change === "number" ? signed(change) : []].flat().join(" ");
}

/** @type {(game: OwnGame) => Child} From the side of the player whose list it is. */
export function drawOwnGame(game) {
  const about = [describeTerms(game), game.result ? describeTime(game.created_at) : []].flat().join(" · ");
  const state = html("span", { class: classes("state", game.your_turn && "due") }, describeState(game));
  const link = html("a", { href: sessionLink(game.id) }, drawAbout(namesIn(game, game.you), about), state);
  return html("li", { key: game.id, "data-session": game.id }, link);
}

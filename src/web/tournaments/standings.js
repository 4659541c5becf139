// A tournament's standings, and the games of a round.

/** @import { Schemas, Tournament } from "../api/types.js" */
/** @import { Child } from "../ui/dom.js" */
import { drawAbout } from "../home/listing.js";
import { playerLink, sessionLink } from "../links.js";
import { say } from "../text/language.js";
import { isolated } from "../text/terms.js";
import { html, linkButton } from "../ui/dom.js";

/** @type {(points: number) => string} */
const score = (points) => String(points).replace(/^0\.5$|\.5$/, "½");

/** @type {(tournament: Tournament, number: number) => string} */
function nameOf({ entrants }, number) {
  const members = entrants.find((entrant) => entrant.number === number)?.members ?? [];
  const names = members.map(({ name, level }) => (typeof level === "number" ? say.aiName(level) : name));
  return [...new Set(names)].map(isolated).join(" & ");
}

/** @type {(tournament: Tournament, own?: number) => Child} */
export function drawStandings(tournament, own) {
  if (tournament.standings.length === 0) return html("p", { class: "empty" }, say.noEntrants);
  const rows = tournament.standings.map(({ rank, entrant, points, wins, draws, losses, tie_breaks: ties }) => {
    const { members, withdrawn } = tournament.entrants.find(({ number }) => number === entrant) ?? {};
    const [name, player] = [nameOf(tournament, entrant), members?.[0].player];
    return html(
      "tr",
      { key: entrant, class: entrant === own ? "own" : withdrawn && "withdrawn" },
      html("td", {}, String(rank)),
      html("th", { scope: "row" }, player ? html("a", { href: playerLink(player) }, name) : name),
      html("td", {}, html("strong", {}, score(points))),
      html("td", {}, `${wins}/${draws}/${losses}`),
      html("td", {}, String(ties.buchholz ?? ties.sonneborn_berger)),
    );
  });
  const heads = ["#", say.entrant, say.points, say.winsDrawsLosses, say.tieBreak].map((head) => html("th", {}, head));
  return html("table", {}, html("thead", {}, html("tr", {}, heads)), html("tbody", {}, rows));
}

/** @type {(tournament: Tournament, games: Schemas["TournamentGame"][]) => Child} */
export function drawGames(tournament, games) {
  const rows = games.map(({ number, first, second, session, result, points, ending }) => {
    const names = [first, second].flatMap((entrant) => (entrant ? nameOf(tournament, entrant) : [])).join(" – ");
    const outcome = points ? points.map(score).join("–") : session ? say.inPlay : say.toCome;
    const about = [second ? outcome : [], ending && ending !== "played" ? say.endings[ending] : []].flat().join(" · ");
    const link = session && linkButton(result ? say.resume : say.watch, sessionLink(session));
    return html("li", { key: number }, drawAbout(names, about), link);
  });
  return html("ul", { class: "listings" }, rows);
}

/** @import { Schemas } from "../api/types.js" */
/** @import { Page } from "../routes.js" */
import { account } from "../account.js";
import { listGames } from "../api/games.js";
import { getLeaderboard } from "../api/players.js";
import { GameChoice } from "../forms/game-choice.js";
import { drawAbout } from "../home/listing.js";
import { playerLink } from "../links.js";
import { say } from "../text/language.js";
import { describeRating } from "../text/terms.js";
import { card, html } from "../ui/dom.js";
import { Pager } from "../ui/pager.js";

/** @param {Schemas["Ranked"]} player */
function drawRanked(player) {
  const { id, rank, name, games } = player;
  const parts = [html("span", { class: "place" }, String(rank)), drawAbout(name, say.gameCount(games))];
  const link = html("a", { href: playerLink(id) }, parts, html("strong", {}, describeRating(player)));
  return html("li", { key: id, class: id === account()?.id && "own" }, link);
}

/** @returns {Promise<Page>} */
export async function leaderboardPage() {
  const choice = new GameChoice(await listGames());
  /** @type {Pager<Schemas["Leaderboard"]>} */
  const pager = new Pager();
  return {
    title: say.leaders,
    draw() {
      const list = pager.draw({
        subject: choice.game.id,
        load: (cursor, signal) => getLeaderboard(choice.game.id, cursor, signal),
        drawItems: ({ players }) => players.map(drawRanked),
        whenEmpty: say.nobodyRated,
      });
      const board = card("leaders", false, list, html("small", {}, say.provisional));
      return html("div", { class: "page narrow" }, html("h1", {}, say.leaders), choice.drawTiles(), board);
    },
  };
}

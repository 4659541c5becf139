/** @import { Game, Player, Schemas } from "../api/types.js" */
/** @import { Page } from "../routes.js" */
import { account } from "../account.js";
import { listGames } from "../api/games.js";
import { getPlayer, listGamesOf } from "../api/players.js";
import { GameChoice } from "../forms/game-choice.js";
import { drawOwnGame } from "../home/listing.js";
import { localName, say } from "../text/language.js";
import { describeRating } from "../text/terms.js";
import { drawChart } from "../ui/chart.js";
import { card, html } from "../ui/dom.js";
import { Latest } from "../ui/latest.js";
import { drawWait } from "../ui/notice.js";
import { Pager } from "../ui/pager.js";
import { ChallengeForm } from "./challenge-form.js";

const GRAPHED_GAMES = 100;

/** @type {(player: Player, game: string, signal: AbortSignal) => Promise<number[]>} Counted back from the present one. */
async function ratingHistory({ id, ratings }, game, signal) {
  const { sessions } = await listGamesOf(id, { game, status: "finished", limit: GRAPHED_GAMES }, signal);
  const history = [ratings[game]?.rating];
  for (const { rating_change: change } of sessions.sort((one, other) =>
    other.updated_at.localeCompare(one.updated_at),
  )) {
    if (typeof change === "number") history.unshift(history[0] - change);
  }
  return history;
}

/** @param {number[]} values */
function drawHistory(values) {
  if (values.length < 2) return html("p", { class: "empty" }, say.noRatedGames);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const label = say.ratingHistory(values.length - 1, low, high);
  return [drawChart({ label, values, range: [low - 20, high + 20] }), html("small", {}, label)];
}

/** @type {(games: Game[], player: Player) => import("../ui/dom.js").Child} */
function drawRatings(games, { ratings }) {
  const cell = (/** @type {Schemas["Rating"] | undefined} */ rating) =>
    html("td", {}, rating ? [describeRating(rating), " ", html("small", {}, `(${rating.games})`)] : "–");
  const rows = games.map((game) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, localName(game)),
      cell(ratings[game.id]),
      cell(ratings[`${game.id}_puzzles`]),
    ),
  );
  const heads = [say.game, say.ratedGames, say.puzzles].map((head) => html("th", {}, head));
  return html("table", {}, html("thead", {}, html("tr", {}, heads)), html("tbody", {}, rows));
}

/** @type {(id: string) => Promise<Page>} */
export async function profilePage(id) {
  const [games, player] = await Promise.all([listGames(), getPlayer(id)]);
  const [choice, challenge] = [new GameChoice(games), new ChallengeForm()];
  /** @type {Latest<number[]>} */
  const history = new Latest();
  /** @type {Pager<Schemas["GamePage"]>} */
  const pager = new Pager();
  return {
    title: player.name,
    draw() {
      const { game } = choice;
      const values = history.get(game.id, (signal) => ratingHistory(player, game.id, signal));
      const past = pager.draw({
        load: (cursor, signal) => listGamesOf(player.id, { cursor, limit: 10 }, signal),
        // Whose turn it is means something only in one's own list.
        drawItems: ({ sessions }) =>
          sessions.map((row) => drawOwnGame(player.id === account()?.id ? row : { ...row, your_turn: false })),
        whenEmpty: say.noGames,
      });
      return html(
        "div",
        { class: "page columns" },
        html("h1", {}, html("bdi", {}, player.name)),
        html(
          "div",
          { class: "column" },
          choice.drawTiles(),
          card("history", localName(game), values ? drawHistory(values) : drawWait(history)),
          player.id !== account()?.id && challenge.draw(game, player.id),
        ),
        html(
          "div",
          { class: "column" },
          card("ratings", say.ratings, drawRatings(games, player)),
          card("past", say.pastGames, past),
        ),
      );
    },
  };
}

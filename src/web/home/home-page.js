/** @import { Puzzle } from "../api/puzzles.js" */
/** @import { Game } from "../api/types.js" */
/** @import { Page } from "../routes.js" */
import { describeGame, listGames } from "../api/games.js";
import { drawPuzzle } from "../api/puzzles.js";
import { drawDiagram } from "../board/diagram.js";
import { GameChoice } from "../forms/game-choice.js";
import { isOpenGame } from "../games/kits.js";
import { puzzleLink } from "../links.js";
import { localName, say } from "../text/language.js";
import { seatName } from "../text/terms.js";
import { card, html, memo } from "../ui/dom.js";
import { Latest } from "../ui/latest.js";
import { Lobby } from "./lobby.js";
import { Matchmaker } from "./matchmaker.js";
import { MyGames } from "./my-games.js";
import { NewGameForm } from "./new-game-form.js";

/** @type {(id: string, signal: AbortSignal) => Promise<{game: Game, puzzle: Puzzle}>} */
async function loadDaily(id, signal) {
  const puzzle = await drawPuzzle(id, { daily: true }, signal);
  return { puzzle, game: await describeGame(id, puzzle) };
}

const drawDaily = memo((/** @type {{game: Game, puzzle: Puzzle}} */ { game, puzzle }) => {
  const [mover] = puzzle.to_move;
  const caption = `${localName(game)} · ${say.toMove(seatName(mover))}`;
  const link = html("a", { href: puzzleLink(game.id, puzzle.id) }, drawDiagram(game, puzzle.board, mover), caption);
  return card("daily", say.dailyPuzzle, link);
});

/** @returns {Promise<Page>} */
export async function homePage() {
  const [myGames, matchmaker, newGame, lobby] = [new MyGames(), new Matchmaker(), new NewGameForm(), new Lobby()];
  const [games] = await Promise.all([listGames(), myGames.prepare()]);
  const choice = new GameChoice(games);
  /** @type {Latest<{game: Game, puzzle: Puzzle}>} */
  const daily = new Latest();
  return {
    draw() {
      const { game } = choice;
      const { id } = isOpenGame(game) ? game : games[0];
      daily.get(id, (signal) => loadDaily(id, signal));
      return html(
        "div",
        { class: "page columns" },
        html("h1", { class: "unseen" }, say.play),
        html("div", { class: "column" }, myGames.draw(), choice.drawTiles(), matchmaker.draw(game), newGame.draw(game)),
        html("div", { class: "column" }, lobby.draw(), daily.value && drawDaily(daily.value)),
      );
    },
  };
}

/** @import { Page } from "../routes.js" */
/** @import { Child } from "../ui/dom.js" */
import { describeGame, listGames, playOut } from "../api/games.js";
import { drawPuzzle, getPuzzle, listThemes } from "../api/puzzles.js";
import { GameChoice } from "../forms/game-choice.js";
import { isOpenGame } from "../games/kits.js";
import { puzzleLink, unpacked } from "../links.js";
import { remember } from "../storage.js";
import { notationOf } from "../table/notation.js";
import { localName, say } from "../text/language.js";
import { describeRating } from "../text/terms.js";
import { command } from "../ui/commands.js";
import { button, card, html } from "../ui/dom.js";
import { field, fields, select } from "../ui/fields.js";
import { go } from "../visit.js";
import { Solver } from "./solver.js";

/** @type {{theme?: string, difficulty?: string}} It holds from one puzzle to the next. */
const wanted = {};

/** @type {(gameId?: string, id?: string) => Promise<Page>} */
export async function puzzlePage(gameId, id) {
  if (gameId) remember("game", gameId);
  const choice = new GameChoice((await listGames()).filter(isOpenGame));
  gameId ??= choice.game.id;
  const { themes, source } = await listThemes(gameId);
  if (!themes.some((theme) => theme.id === wanted.theme)) wanted.theme = undefined;
  // With no puzzle of both kinds, the theme counts for more.
  const drawn = () => drawPuzzle(gameId, wanted).catch(() => drawPuzzle(gameId, { theme: wanted.theme }));
  const puzzle = await (id ? getPuzzle(gameId, id) : drawn());
  history.replaceState(null, "", puzzleLink(gameId, puzzle.id));

  const next = () => go(puzzleLink(choice.game.id));
  /** @type {(label: string, name: keyof typeof wanted, choices: [string, string][]) => Child} */
  const filter = (label, name, choices) =>
    field(
      label,
      select([["", say.any], ...choices], wanted[name] ?? "", (value) => ((wanted[name] = value || undefined), next())),
    );
  const own = themes.filter((theme) => puzzle.themes.includes(theme.id)).map(localName);
  /** @type {(solver: Solver) => Child} */
  const drawPanels = ({ isOver, rating = puzzle.your_rating && describeRating(puzzle.your_rating) }) => [
    card(
      "puzzle",
      `${say.difficulties[puzzle.difficulty]} · ${puzzle.rating}`,
      // A theme is half the answer.
      isOver && html("p", {}, own.join(" · ")),
      rating && html("p", { class: "own-rating" }, say.yourPuzzleRating(rating)),
    ),
    card(
      "filters",
      false,
      fields(
        choice.drawField(next),
        filter(
          say.theme,
          "theme",
          themes.filter(({ count }) => count > 0).map((theme) => [theme.id, localName(theme)]),
        ),
        filter(say.difficulty, "difficulty", Object.entries(say.difficulties)),
      ),
      html("small", {}, source),
    ),
  ];
  const { variant, options, position } = puzzle;
  const onward = command(say.nextPuzzle, next, { class: "primary" });
  const game = await describeGame(gameId, puzzle);
  return new Solver(game, { variant, options, position }, puzzle, { id: puzzle.id, onward, drawPanels });
}

/** @type {(gameId: string, packed: string) => Promise<Page>} */
export async function retryPage(gameId, packed) {
  const setup = unpacked(packed);
  const game = await describeGame(gameId, setup);
  const onward = button(say.backToReview, () => history.back(), { class: "primary" });
  return new Solver(game, setup, await playOut(gameId, setup, notationOf(game)), {
    onward,
    drawPanels: () => undefined,
  });
}

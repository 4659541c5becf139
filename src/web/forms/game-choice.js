/** @import { Game } from "../api/types.js" */
/** @import { Child } from "../ui/dom.js" */
import { drawEmblem } from "../board/diagram.js";
import { recall, remember } from "../storage.js";
import { localName, say } from "../text/language.js";
import { html } from "../ui/dom.js";
import { field, radios, select } from "../ui/fields.js";

/** Which game is meant. Every page starts from the one that was chosen last. */
export class GameChoice {
  #games;
  /** @type {[string, Child][] | undefined} */
  #tiles;

  /** @param {Game[]} games */
  constructor(games) {
    this.#games = games;
    this.game = games.find(({ id }) => id === recall("game")) ?? games[0];
  }

  /** @param {string} id */
  #choose(id) {
    this.game = this.#games.find((game) => game.id === id) ?? this.game;
    remember("game", id);
  }

  drawTiles() {
    this.#tiles ??= this.#games.map((game) => [game.id, [drawEmblem(game), html("span", {}, localName(game))]]);
    return radios("games", say.chooseGame, this.#tiles, this.game.id, (id) => this.#choose(id));
  }

  /** @param {() => unknown} [onChoose] */
  drawField(onChoose) {
    /** @type {[string, string][]} */
    const choices = this.#games.map((game) => [game.id, localName(game)]);
    return field(
      say.game,
      select(choices, this.game.id, (id) => (this.#choose(id), onChoose?.())),
    );
  }
}

/** @import { Game } from "../api/types.js" */
import { listGames } from "../api/rest.js";
import { recall, remember } from "../storage.js";
import { localName, say } from "../text/language.js";
import { html } from "../ui/dom.js";
import { tickBox } from "../ui/fields.js";
import { drawEmblem } from "./emblem.js";
import { drawLobby, drawRecentGames } from "./lobby.js";
import { NewGameForm } from "./new-game-form.js";
import { createRuleFields } from "./rule-fields.js";
import { drawStudyForm } from "./study-form.js";

/** @param {AbortSignal} signal */
export async function startPage(signal) {
  const games = await listGames();
  const first = games.find(({ id }) => id === recall("game")) ?? games[0];
  const forms = html("div", { class: "column" });

  /** @param {Game} game */
  const choose = (game) => {
    const rules = createRuleFields(game);
    remember("game", game.id);
    forms.replaceChildren(new NewGameForm(game, rules).element, drawStudyForm(game, rules.readSetup));
  };
  choose(first);

  const choices = games.map((game) => {
    const attributes = { name: "game", value: game.id, checked: game === first, onchange: () => choose(game) };
    return tickBox("radio", attributes, drawEmblem(game), html("span", {}, localName(game))).element;
  });
  return html(
    "div",
    { class: "start" },
    html("h1", {}, say.chooseGame),
    html("div", { class: "games", role: "radiogroup", "aria-label": say.chooseGame }, ...choices),
    forms,
    html("div", { class: "column" }, drawLobby(games, signal), drawRecentGames(games)),
  );
}

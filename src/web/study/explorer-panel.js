/** @import { Game, Schemas, Setup } from "../api/types.js" */
/** @import { Child } from "../ui/dom.js" */
import { explore } from "../api/games.js";
import { recall, remember } from "../storage.js";
import { notationOf, readable } from "../table/notation.js";
import { language, say } from "../text/language.js";
import { command } from "../ui/commands.js";
import { card, html } from "../ui/dom.js";
import { checkbox } from "../ui/fields.js";
import { Latest } from "../ui/latest.js";
import { drawWait } from "../ui/notice.js";

const MOST_MOVES = 12;

/** @type {(game: Game, results: Schemas["ExplorerResults"]) => Child} */
function drawResults({ seats }, { wins, draws }) {
  const counts = [wins[seats[0]], draws, wins[seats[1]]];
  const total = counts[0] + counts[1] + counts[2];
  const shares = counts.map((count) => Math.round((100 * count) / total));
  const parts = [`seat-${seats[0]}`, "drawn", `seat-${seats[1]}`].map((name, index) =>
    html("span", { class: name, "--share": shares[index] }, shares[index] >= 18 && String(shares[index])),
  );
  return (
    total > 0 &&
    html("div", { class: "results", role: "img", "aria-label": `${say.winsDrawsLosses} ${shares.join("/")}%` }, parts)
  );
}

/** What was played from the position on show. */
export class ExplorerPanel {
  /** @type {Latest<Schemas["Exploration"]>} */
  #latest = new Latest();

  /** @type {(game: Game, setup: Setup, play: (move: string) => Promise<unknown>) => Child} */
  draw(game, setup, play) {
    const isOn = recall("explorer") ?? false;
    const toggle = checkbox(say.explorer, isOn, (isWanted) => remember("explorer", isWanted));
    if (!isOn) return card("explorer", false, toggle);
    const isStale = !this.#latest.get(setup, (signal) => explore(game.id, setup, notationOf(game), signal));
    const { value, error } = this.#latest;
    if (!value || error) return card("explorer", false, toggle, drawWait(this.#latest));
    const rows = value.moves.slice(0, value.games > 0 ? MOST_MOVES : undefined).map((entry) =>
      html(
        "li",
        { key: entry.move },
        command(entry.notated_move ?? readable(entry.move), () => isStale || play(entry.move), { name: "explore" }),
        html(
          "div",
          {},
          drawResults(game, entry),
          html(
            "small",
            {},
            [entry.games > 0 && say.gameCount(entry.games), entry.opening?.[language]].filter(Boolean).join(" · "),
          ),
        ),
      ),
    );
    return card(
      "explorer",
      false,
      toggle,
      value.opening && html("h2", {}, value.opening[language]),
      rows.length > 0 ? html("ul", { "aria-busy": isStale }, rows) : html("p", { class: "empty" }, say.unexplored),
      value.source && html("small", {}, value.source),
    );
  }
}

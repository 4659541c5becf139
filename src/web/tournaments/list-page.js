/** @import { Game, Schemas } from "../api/types.js" */
/** @import { Page } from "../routes.js" */
import { applyName } from "../account.js";
import { listGames } from "../api/games.js";
import { createTournament, listTournaments } from "../api/tournaments.js";
import { ClockChoice } from "../forms/clock-choice.js";
import { GameChoice } from "../forms/game-choice.js";
import { RuleChoice } from "../forms/rule-choice.js";
import { drawAbout } from "../home/listing.js";
import { tournamentLink } from "../links.js";
import { recall, rememberEntry } from "../storage.js";
import { say } from "../text/language.js";
import { describeTerms } from "../text/terms.js";
import { form, submit } from "../ui/commands.js";
import { card, html } from "../ui/dom.js";
import { checkbox, field, fields, select, textField } from "../ui/fields.js";
import { Pager } from "../ui/pager.js";
import { go } from "../visit.js";

const REFRESH_MS = 10000;

/** @param {Schemas["TournamentSummary"]} tournament */
function drawRow(tournament) {
  const { id, name, format, status } = tournament;
  const about = drawAbout(name ?? say.formats[format], describeTerms(tournament));
  const state = html("span", { class: status === "open" ? "state due" : "state" }, say.tournamentStatuses[status]);
  return html("li", { key: id }, html("a", { href: tournamentLink(id) }, about, state));
}

function drawOwn() {
  const rows = Object.entries(recall("tournaments") ?? {}).map(([id, { name }]) =>
    html("li", { key: id }, html("a", { href: tournamentLink(id) }, html("bdi", {}, name))),
  );
  return rows.length > 0 && card("organised", say.yourTournaments, html("ul", { class: "listings" }, rows.reverse()));
}

class TournamentForm {
  #typed = { name: "", games: "2", rounds: "" };
  /** @type {Schemas["TournamentFormat"]} */
  #format = "round_robin";
  #isPublic = true;
  #rules = new RuleChoice();
  #clock = new ClockChoice(true);
  #choice;

  /** @param {Game[]} games */
  constructor(games) {
    this.#choice = new GameChoice(games);
  }

  draw() {
    const formats = /** @type {[Schemas["TournamentFormat"], string][]} */ (Object.entries(say.formats));
    return form(
      "card new-tournament",
      () => this.#create(),
      html("h2", {}, say.newTournament),
      fields(
        textField(say.tournamentName, this.#typed, "name", { required: true, maxlength: 120 }),
        this.#choice.drawField(),
        this.#rules.draw(this.#choice.game),
        field(
          say.format,
          select(formats, this.#format, (format) => (this.#format = format)),
        ),
        this.#format === "swiss" &&
          textField(say.rounds, this.#typed, "rounds", { type: "number", min: 1, max: 50, placeholder: say.automatic }),
        textField(say.gamesPerPairing, this.#typed, "games", { type: "number", required: true, min: 1, max: 1000 }),
        this.#clock.draw(say.clock),
      ),
      html(
        "div",
        { class: "row ends" },
        checkbox(say.listPublicly, this.#isPublic, (isOn) => (this.#isPublic = isOn)),
        submit(say.create),
      ),
    );
  }

  async #create() {
    const [{ game }, { name, games, rounds }] = [this.#choice, this.#typed];
    await applyName();
    const { id, owner_token: token } = await createTournament({
      ...this.#rules.setup(game),
      game: game.id,
      name,
      format: this.#format,
      clock: this.#clock.control ?? {},
      games_per_pairing: Number(games),
      rounds: this.#format === "swiss" && rounds ? Number(rounds) : undefined,
      sign_up: true,
      public: this.#isPublic,
    });
    rememberEntry("tournaments", id, { token, name });
    go(tournamentLink(id));
  }
}

/** @returns {Promise<Page>} */
export async function tournamentsPage() {
  const creation = new TournamentForm(await listGames());
  /** @type {Pager<Schemas["TournamentPage"]>} */
  const pager = new Pager();
  return {
    title: say.tournaments,
    draw() {
      const list = pager.draw({
        load: listTournaments,
        drawItems: ({ tournaments }) => tournaments.map(drawRow),
        whenEmpty: say.noTournaments,
        refreshMs: REFRESH_MS,
      });
      return html(
        "div",
        { class: "page columns" },
        html("h1", {}, say.tournaments),
        html("div", { class: "column" }, card("tournaments", false, list), drawOwn()),
        html("div", { class: "column" }, creation.draw()),
      );
    },
  };
}

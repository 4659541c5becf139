/** @import { Game, Schemas, Tournament } from "../api/types.js" */
/** @import { Page } from "../routes.js" */
import { account, applyName, nameField, someAccount } from "../account.js";
import { describeGame } from "../api/games.js";
import { isRefusal } from "../api/http.js";
import * as api from "../api/tournaments.js";
import { levelField } from "../forms/level-choice.js";
import { sessionLink, tournamentLink } from "../links.js";
import { drawCopyLink } from "../play/invitation.js";
import { chosenLevel } from "../seating.js";
import { recall, rememberEntry } from "../storage.js";
import { say } from "../text/language.js";
import { describeTerms } from "../text/terms.js";
import { command } from "../ui/commands.js";
import { confirm } from "../ui/dialogs.js";
import { card, html, linkButton, row } from "../ui/dom.js";
import { field, select } from "../ui/fields.js";
import { download } from "../ui/files.js";
import { Latest } from "../ui/latest.js";
import { drawFailure, drawWait, explain } from "../ui/notice.js";
import { go } from "../visit.js";
import { drawGames, drawStandings } from "./standings.js";

const REFRESH_MS = 2000;
/** At a table of four, whoever enters alone gets the AI as a partner. */
const PARTNER = { level: 4 };

/** @type {(id: string) => Promise<Page>} */
export async function tournamentPage(id) {
  const tournament = await api.getTournament(id).catch((error) => {
    if (isRefusal(error, "not_found")) rememberEntry("tournaments", id);
    throw error;
  });
  return new TournamentPage(tournament, await describeGame(tournament.game, tournament));
}

class TournamentPage {
  /** @type {Latest<Tournament>} */
  #latest = new Latest();
  /** @type {Latest<Schemas["TournamentGames"]>} */
  #earlier = new Latest();
  /** @type {number | undefined} Absent for the present one. */
  #round;
  #first;
  #game;

  /**
   * @param {Tournament} tournament
   * @param {Game} game
   */
  constructor(tournament, game) {
    this.title = tournament.name ?? say.formats[tournament.format];
    this.#first = tournament;
    this.#latest.assume(tournament.id, tournament);
    this.#game = game;
  }

  draw() {
    const { id } = this.#first;
    const isOver = this.#latest.value?.status === "finished";
    const tournament =
      this.#latest.get(id, (signal) => api.getTournament(id, signal), isOver ? undefined : REFRESH_MS) ?? this.#first;
    if (this.#latest.error) return drawFailure(explain(this.#latest.error));
    const { status, round, rounds, format, entrants } = tournament;
    const isOwn = (/** @type {Schemas["TournamentMember"]} */ { player }) => player && player === account()?.id;
    const own = entrants.find(({ members, withdrawn }) => !withdrawn && members.some(isOwn))?.number;
    const stage = status === "running" ? say.roundOf(round, rounds) : say.tournamentStatuses[status];
    return html(
      "div",
      { class: "page columns" },
      html(
        "h1",
        {},
        html("bdi", {}, this.title),
        html("small", {}, `${say.formats[format]} · ${describeTerms(tournament)}`),
      ),
      html(
        "div",
        { class: "column" },
        card("entry", stage, this.#drawEntry(tournament, own)),
        card("standings", say.standings, drawStandings(tournament, own)),
      ),
      html("div", { class: "column" }, round > 0 && this.#drawRound(tournament), this.#drawOrganiser(tournament)),
    );
  }

  /** @type {(label: string, change: () => Promise<unknown>, kind?: string) => import("../ui/dom.js").Child} */
  #command(label, change, kind) {
    return command(label, async () => (await change(), this.#latest.forget()), { class: kind });
  }

  /** @type {(tournament: Tournament, own?: number) => import("../ui/dom.js").Child} */
  #drawEntry({ id, status, sign_up: hasSignUp, games }, own) {
    const join = async () => {
      await applyName();
      const player = { player: (await someAccount()).id };
      await api.enter(id, this.#game.seats.length > 2 ? { pair: [player, PARTNER] } : player);
    };
    const withdraw = async () => own && (await confirm(say.reallyWithdraw, say.withdraw)) && api.withdraw(id, own);
    const due = games.find((game) => game.session && !game.result && own && [game.first, game.second].includes(own));
    const mayJoin = status === "open" && hasSignUp && !own;
    /** @type {(label: string, name: "record" | "cross-table.csv") => import("../ui/dom.js").Child} */
    const file = (label, name) => command(label, async () => download(await api.getTournamentFile(id, name)));
    return [
      mayJoin && nameField(),
      row(
        mayJoin && this.#command(say.join, join, "primary"),
        due?.session && linkButton(say.toYourGame, sessionLink(due.session), "primary"),
        Boolean(own) && status !== "finished" && this.#command(say.withdraw, withdraw),
        drawCopyLink(tournamentLink(id)),
        status === "finished" && [file(say.saveRecord, "record"), file(say.crossTable, "cross-table.csv")],
      ),
    ];
  }

  /** @param {Tournament} tournament */
  #drawRound(tournament) {
    const round = this.#round ?? tournament.round;
    const load = (/** @type {AbortSignal} */ signal) => api.getRound(tournament.id, round, signal);
    const shown = round === tournament.round ? tournament : this.#earlier.get(round, load);
    /** @type {[number, string][]} */
    const rounds = Array.from({ length: tournament.round }, (_, index) => [index + 1, String(index + 1)]);
    const choose = (/** @type {number} */ chosen) => (this.#round = chosen < tournament.round ? chosen : undefined);
    const games = shown ? drawGames(tournament, shown.games) : drawWait(this.#earlier);
    return card("round", false, field(say.round, select(rounds, round, choose)), games);
  }

  /** @param {Tournament} tournament */
  #drawOrganiser({ id, status }) {
    const token = recall("tournaments")?.[id]?.token;
    if (!token) return undefined;
    const remove = async () => {
      if (!(await confirm(say.reallyDeleteTournament, say.remove))) return;
      await api.deleteTournament(id, token);
      rememberEntry("tournaments", id);
      go("#/tournaments");
    };
    const opening = status === "open" && [
      this.#command(say.start, () => api.startTournament(id, token), "primary"),
      this.#command(say.addAi, () => api.enter(id, { level: chosenLevel() }, token)),
    ];
    return card(
      "organiser",
      say.organiser,
      opening && levelField(this.#game),
      row(opening, command(say.remove, remove)),
    );
  }
}

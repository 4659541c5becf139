/** @import { Game, Schemas, Seat } from "../api/types.js" */
import { nameField } from "../account.js";
import { describeGame } from "../api/games.js";
import { ClockChoice } from "../forms/clock-choice.js";
import { levelField } from "../forms/level-choice.js";
import { RuleChoice } from "../forms/rule-choice.js";
import { seatField } from "../forms/seat-choice.js";
import { aiSeat, chosenLevel, startSession } from "../seating.js";
import { say } from "../text/language.js";
import { seatName } from "../text/terms.js";
import { form, submit } from "../ui/commands.js";
import { html, row } from "../ui/dom.js";
import { checkbox, field, fields, radios, select } from "../ui/fields.js";
import { Latest } from "../ui/latest.js";
import { HOSTED } from "./lobby.js";

/** A clocked game between people is called off if one of them takes longer over the first move. */
const FIRST_MOVE_MS = 60000;
/** A clock that starts at more is for a game by correspondence. */
const LIVE_MS = 3 * 3600000;

/** Who plays, by what rules, at what level and on what clock. */
export class NewGameForm {
  /** @type {keyof typeof say.modes} */
  #mode = "ai";
  /** @type {string | undefined} */
  #side;
  /** @type {Record<string, "open" | "ai">} For each other seat at a table of four. */
  #companions = {};
  #wishes = { listed: false, rated: false, odds: false };
  #rules = new RuleChoice();
  #clock = new ClockChoice(false);
  #ownClock = new ClockChoice(true);
  /** @type {Latest<Game>} Options can change the seats, as Junqi's number of players does. */
  #described = new Latest();

  /** @param {Game} game */
  draw(game) {
    const setup = this.#rules.setup(game);
    this.#described.get([game.id, setup], () => describeGame(game.id, setup));
    const { seats } = this.#described.value?.id === game.id ? this.#described.value : game;
    const [isSeated, side] = [this.#mode !== "watch", this.#sideOf(seats)];
    const others = this.#mode === "friend" && seats.length > 2 ? seats.filter((seat) => seat !== side) : [];
    /** @type {["open" | "ai", string][]} */
    const kinds = [
      ["open", say.friend],
      ["ai", say.aiName()],
    ];
    const companions = others.map((seat) =>
      field(
        seatName(seat),
        select(kinds, this.#companions[seat], (kind) => (this.#companions[seat] = kind)),
      ),
    );
    /** @type {(label: string, name: "listed" | "rated" | "odds") => import("../ui/dom.js").Child} */
    const wish = (label, name) => checkbox(label, this.#wishes[name], (isOn) => (this.#wishes[name] = isOn));
    const modes = /** @type {[keyof typeof say.modes, string][]} */ (Object.entries(say.modes));
    return form(
      "card new-game",
      () => this.#start(game),
      radios("modes", say.opponent, modes, this.#mode, (mode) => (this.#mode = mode)),
      fields(
        this.#rules.draw(game),
        isSeated && seatField(say.side, seats, side, (seat) => (this.#side = seat)),
        companions,
        (this.#mode !== "friend" || others.length > 0) && levelField(game),
        isSeated && this.#clock.draw(say.clock),
        this.#hasOdds && this.#ownClock.draw(say.ownClock),
        isSeated && nameField(),
      ),
      html(
        "div",
        { class: "row ends" },
        row(
          wish(say.listInLobby, "listed"),
          isSeated && [wish(say.rated, "rated"), this.#clock.control && wish(say.timeOdds, "odds")],
        ),
        submit(say.start, "primary big"),
      ),
    );
  }

  get #hasOdds() {
    return this.#mode !== "watch" && this.#wishes.odds && Boolean(this.#clock.control);
  }

  /** @param {Seat[]} seats */
  #sideOf(seats) {
    return seats.find((seat) => seat === this.#side) ?? seats[0];
  }

  /** @type {(seat: Seat, seats: Seat[]) => Schemas["SeatSettings"]} */
  #occupant(seat, seats) {
    if (this.#mode !== "watch" && seat === this.#sideOf(seats)) return { type: "human" };
    const isOpen = this.#mode === "friend" && (seats.length === 2 || this.#companions[seat] !== "ai");
    return isOpen ? { type: "open" } : aiSeat(chosenLevel());
  }

  /** @param {Game} game */
  async #start(game) {
    const setup = this.#rules.setup(game);
    const { seats } = await describeGame(game.id, setup);
    const [isSeated, isShared] = [this.#mode !== "watch", this.#mode === "friend"];
    const control = isSeated ? this.#clock.control : null;
    const own = this.#hasOdds && this.#ownClock.control;
    const isLive = (control?.initial_ms ?? control?.move_ms ?? 0) <= LIVE_MS;
    const rated = isSeated && this.#wishes.rated;
    await startSession({
      ...setup,
      game: game.id,
      seats: Object.fromEntries(seats.map((seat) => [seat, this.#occupant(seat, seats)])),
      clock: control && {
        ...control,
        seats: own ? { [this.#sideOf(seats)]: own } : undefined,
        first_move_ms: isShared && isLive ? FIRST_MOVE_MS : undefined,
      },
      rated,
      // A rating is public, and so are the games that it comes from.
      public: this.#wishes.listed || (rated && !isShared),
      metadata: isShared && isLive ? { [HOSTED]: true } : undefined,
    });
  }
}

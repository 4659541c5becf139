/** @import { Game, Occupant, Setup, TimeControl } from "../api/types.js" */
import { describeGame } from "../api/rest.js";
import { DEFAULT_LEVEL, aiSeat, startSession } from "../seating.js";
import { recall, remember } from "../storage.js";
import { seatName } from "../table/standing.js";
import { say } from "../text/language.js";
import { html } from "../ui/dom.js";
import { field, form, nameField, select, tickBox } from "../ui/fields.js";
import { attempt } from "../ui/notice.js";

/** A clocked game between people is called off if one of them takes longer over the first move. */
const FIRST_MOVE_MS = 60000;
const MODES = /** @type {const} */ (["ai", "friend", "watch"]);
/** @type {(minutes: number, seconds: number) => [string, TimeControl]} */
const fischer = (minutes, seconds) => [
  say.gameClock(minutes, seconds),
  { initial_ms: minutes * 60000, increment_ms: seconds * 1000 },
];
/** @type {[string, TimeControl | null][]} */
const CLOCKS = [
  [say.noClock, null],
  fischer(3, 2),
  fischer(10, 5),
  fischer(30, 20),
  [say.moveClock(30), { move_ms: 30000 }],
];

/** Who plays, at what level and on what clock. */
export class NewGameForm {
  /** @type {(typeof MODES)[number]} */
  #mode = "ai";
  #side = select([], undefined, { onchange: () => this.#drawCompanions() });
  /** @type {Map<string, HTMLSelectElement>} Friend or AI, for each other seat at a table of four. */
  #companions = new Map();
  #companionFields = html("div", { class: "contents" });
  #clock = select(CLOCKS.map(([label], index) => [index, label]));
  #listed = tickBox("checkbox", {}, say.listInLobby);
  #sideField = field(say.side, this.#side);
  #clockField = field(say.clock, this.#clock);
  #nameField = nameField();
  /** @type {string[]} */
  #seats = [];
  #level;
  #levelField;
  #game;
  #readSetup;

  /**
   * @param {Game} game
   * @param {{element: HTMLElement, readSetup: () => Setup}} rules
   */
  constructor(game, rules) {
    this.#game = game;
    this.#readSetup = rules.readSetup;
    this.#level = select(
      game.levels.map((level) => [level, say.levelName(level, Math.max(...game.levels))]),
      recall("level") ?? DEFAULT_LEVEL,
    );
    this.#levelField = field(say.level, this.#level);
    const modes = MODES.map((mode) => {
      const onchange = () => {
        this.#mode = mode;
        this.#drawCompanions();
      };
      return tickBox("radio", { name: "mode", checked: mode === this.#mode, onchange }, say.modes[mode]).element;
    });
    const fields = [this.#sideField, this.#companionFields, this.#levelField, this.#clockField];
    this.element = form(
      { class: "card new-game" },
      () => this.#start(),
      html("div", { class: "modes", role: "radiogroup", "aria-label": say.opponent }, ...modes),
      html("div", { class: "fields" }, rules.element, ...fields, this.#nameField),
      html("div", { class: "row ends" }, this.#listed.element, html("button", { class: "primary big" }, say.start)),
    );
    rules.element.addEventListener("change", () => attempt(() => this.#fetchSeats()));
    this.#offerSeats(game.seats);
  }

  /** Options can change the seats, as Junqi's number of players does. */
  async #fetchSeats() {
    const { seats } = await describeGame(this.#game.id, this.#readSetup());
    if (String(seats) !== String(this.#seats)) this.#offerSeats(seats);
  }

  /** @param {string[]} seats */
  #offerSeats(seats) {
    const chosen = this.#side.value;
    this.#seats = seats;
    this.#side.replaceChildren(...seats.map((seat) => new Option(seatName(seat), seat, false, seat === chosen)));
    this.#drawCompanions();
  }

  #drawCompanions() {
    const others = this.#seats.filter((seat) => seat !== this.#side.value);
    const hasChoice = this.#mode === "friend" && others.length > 1;
    /** @type {[string, string][]} */
    const kinds = [
      ["open", say.friend],
      ["ai", say.aiName()],
    ];
    this.#companions = new Map(hasChoice ? others.map((seat) => [seat, select(kinds)]) : []);
    this.#companionFields.replaceChildren(...[...this.#companions].map(([seat, kind]) => field(seatName(seat), kind)));
    this.#sideField.hidden = this.#clockField.hidden = this.#nameField.hidden = this.#mode === "watch";
    this.#levelField.hidden = this.#mode === "friend" && !hasChoice;
  }

  /** @type {(seat: string) => Occupant} */
  #occupant(seat) {
    if (this.#mode !== "watch" && seat === this.#side.value) return { type: "human", name: recall("name") || null };
    if (this.#mode === "friend" && this.#companions.get(seat)?.value !== "ai") return { type: "open" };
    return aiSeat(Number(this.#level.value));
  }

  async #start() {
    await this.#fetchSeats();
    remember("level", Number(this.#level.value));
    const clock = this.#clockField.hidden ? null : CLOCKS[this.#clock.selectedIndex][1];
    await startSession({
      ...this.#readSetup(),
      game: this.#game.id,
      seats: Object.fromEntries(this.#seats.map((seat) => [seat, this.#occupant(seat)])),
      clock: clock && this.#mode === "friend" ? { ...clock, first_move_ms: FIRST_MOVE_MS } : clock,
      public: this.#listed.input.checked,
    });
  }
}

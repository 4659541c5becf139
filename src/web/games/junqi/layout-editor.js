/** @import { LiveSession } from "../../api/live-session.js" */
/** @import { Game, Pieces } from "../../api/types.js" */
/** @import { Mark } from "../../board/marks.js" */
import { randomLayout, readRecords } from "../../api/games.js";
import { isRefusal } from "../../api/http.js";
import { msUntil } from "../../api/server-time.js";
import { recall, rememberEntry } from "../../storage.js";
import { say } from "../../text/language.js";
import { command, run } from "../../ui/commands.js";
import { askText } from "../../ui/dialogs.js";
import { button, card, html, row } from "../../ui/dom.js";
import { fileButton } from "../../ui/fields.js";
import { announce } from "../../ui/notice.js";
import { redrawIn } from "../../ui/screen.js";

const EMPTY = ".";
const COLUMNS = 5;
/** The army on the screen is sent this long before the server would deal a random one. */
const LAST_CALL_MS = 4000;

/** Arranges a Junqi army before the game. The server alone judges the layout, when it is sent. */
export class LayoutEditor {
  /** @type {string[]} A piece's symbol for each slot of the home. */
  #symbols = [];
  /** @type {string | undefined} */
  #selected;
  /** @type {number | undefined} The slot that the server objected to. */
  #fault;
  /** @type {string | undefined} */
  #sentAtDeadline;
  /** @type {Map<string, number>} */
  #slots = new Map();
  #game;
  #live;

  /**
   * @param {Game} game
   * @param {LiveSession} live
   */
  constructor(game, live) {
    this.#game = game;
    this.#live = live;
    for (const { id, home, slot } of game.geometry.points) {
      if (home === live.view.you && typeof slot === "number") this.#slots.set(id, slot);
    }
    const draft = recall("drafts")?.[live.view.id];
    if (draft) this.#read(draft);
    else run(say.shuffle, () => this.#shuffle());
  }

  get scene() {
    const { board, you } = this.#live.view;
    /** @type {Pieces} */
    const pieces = { ...board };
    /** @type {Mark[]} */
    const marks = this.#selected ? [{ kind: "selected", point: this.#selected }] : [];
    for (const [point, slot] of this.#slots) {
      const kind = this.#game.pieces.find(({ symbol }) => symbol === this.#symbols[slot]);
      if (kind && you) pieces[point] = { seat: you, piece: kind.id };
      if (slot === this.#fault) marks.push({ kind: "fault", point });
    }
    return {
      pieces,
      marks,
      onPick: (/** @type {string} */ point) => this.#pick(point),
      onCancel: () => (this.#selected = undefined),
      mayDrag: (/** @type {string} */ point) => this.#slots.has(point) && point in pieces,
    };
  }

  drawActions() {
    return [
      command(say.ready, () => this.#send(), { class: "primary", disabled: this.#symbols.length === 0 }),
      command(say.shuffle, () => this.#shuffle()),
    ];
  }

  drawPanel() {
    const saved = Object.entries(recall("layouts") ?? {}).map(([name, layout]) =>
      html(
        "li",
        { key: name },
        button(html("bdi", {}, name), () => this.#read(layout), { class: "wide" }),
        button(say.remove, () => rememberEntry("layouts", name), { "aria-label": `${say.remove} ${name}` }),
      ),
    );
    const save = async () => {
      const name = await askText(say.saveLayout, say.layoutName, { maxlength: 40 });
      if (name) rememberEntry("layouts", name, this.#layout);
    };
    return card(
      "layouts",
      say.yourLayouts,
      html("p", {}, say.howToArrange),
      html("ul", { class: "listings" }, saved),
      row(
        command(say.saveLayout, save),
        fileButton(say.loadLayout, (file) => this.#load(file), ".jql"),
      ),
    );
  }

  sendBeforeDeadline() {
    const deadline = this.#live.view.clock?.deadline;
    if (!deadline || this.#symbols.length === 0 || this.#sentAtDeadline === this.#layout) return;
    const waitMs = msUntil(deadline) - LAST_CALL_MS;
    if (waitMs > 0) return redrawIn(waitMs);
    this.#sentAtDeadline = this.#layout;
    run(say.ready, () => this.#send());
  }

  async #send() {
    await this.#live.act({ type: "setup", layout: this.#layout }).catch((error) => {
      const place = isRefusal(error, "invalid_layout") ? error.problem : undefined;
      this.#fault = place?.row && COLUMNS * (place.row - 1) + place.column - 1;
      throw error;
    });
  }

  /** @param {string} point The second piece picked changes places with the first. */
  #pick(point) {
    const symbols = this.#symbols;
    const [first, second] = [this.#slots.get(this.#selected ?? ""), this.#slots.get(point)];
    this.#selected = undefined;
    if (second === undefined || symbols[second] === EMPTY) return;
    if (first === undefined) this.#selected = point;
    else {
      [symbols[first], symbols[second]] = [symbols[second], symbols[first]];
      this.#read(this.#layout);
    }
  }

  get #layout() {
    return this.#symbols.join("").replace(/.{5}(?=.)/g, "$&/");
  }

  /** @param {string} layout */
  #read(layout) {
    this.#symbols = [...layout.replaceAll("/", "")];
    this.#selected = this.#fault = undefined;
    rememberEntry("drafts", this.#live.view.id, layout);
  }

  async #shuffle() {
    this.#read(await randomLayout(this.#game.id));
  }

  /** @param {File} file */
  async #load(file) {
    const [entry] = await readRecords(this.#game.id, file);
    if ("layout" in entry) this.#read(entry.layout);
    else announce(say.notALayout);
  }
}

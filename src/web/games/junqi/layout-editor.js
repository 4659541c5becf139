/** @import { LiveSession } from "../../api/live-session.js" */
/** @import { Game, Pieces } from "../../api/types.js" */
/** @import { Mark } from "../../board/marks.js" */
import { randomLayout, readRecords } from "../../api/rest.js";
import { recall, remember } from "../../storage.js";
import { say } from "../../text/language.js";
import { button, html, row } from "../../ui/dom.js";
import { fileButton } from "../../ui/fields.js";
import { announce, attempt } from "../../ui/notice.js";

const EMPTY = ".";
const ROW = /.{5}/g;

/** Arranges a Junqi army before the game. The server alone judges the layout, when it is sent. */
export class LayoutEditor {
  /** @type {string[]} A piece's symbol for each slot of the home. */
  #symbols = [];
  /** @type {string | undefined} */
  #selected;
  /** @type {Map<string, number>} */
  #slots = new Map();
  #game;
  #live;
  #onChange;

  /**
   * @param {Game} game
   * @param {LiveSession} live
   * @param {() => void} onChange
   */
  constructor(game, live, onChange) {
    this.#game = game;
    this.#live = live;
    this.#onChange = onChange;
    for (const { id, home, slot } of game.geometry.points) {
      if (home === live.view.you && slot !== undefined) this.#slots.set(id, slot);
    }
    const draft = recall("draft");
    if (draft?.session === live.view.id) this.#read(draft.layout);
    else this.#shuffle();
  }

  drawControls() {
    const send = () => this.#live.send({ type: "setup", layout: this.#layout });
    return html(
      "section",
      { class: "card" },
      html("p", {}, say.howToArrange),
      row(
        button(say.ready, () => attempt(send), { class: "primary", disabled: this.#symbols.length === 0 }),
        button(say.shuffle, () => this.#shuffle()),
        fileButton(say.loadLayout, (file) => this.#load(file), ".jql"),
      ),
    );
  }

  /** @returns {Pieces} */
  get pieces() {
    const { board, you } = this.#live.view;
    const pieces = { ...board };
    for (const [point, slot] of this.#slots) {
      const kind = this.#game.pieces.find(({ symbol }) => symbol === this.#symbols[slot]);
      if (kind && you) pieces[point] = { seat: you, piece: kind.id };
    }
    return pieces;
  }

  /** @returns {Mark[]} */
  get marks() {
    return this.#selected ? [{ kind: "selected", point: this.#selected }] : [];
  }

  /** @param {string} point The second piece picked changes places with the first. */
  pick(point) {
    const symbols = this.#symbols;
    const [first, second] = [this.#slots.get(this.#selected ?? ""), this.#slots.get(point)];
    this.#selected = undefined;
    if (second !== undefined && symbols[second] !== EMPTY) {
      if (first === undefined) this.#selected = point;
      else [symbols[first], symbols[second]] = [symbols[second], symbols[first]];
    }
    this.#save();
  }

  get #layout() {
    return this.#symbols.join("").match(ROW)?.join("/") ?? "";
  }

  /** @param {string} layout */
  #read(layout) {
    this.#symbols = [...layout.replaceAll("/", "")];
    this.#selected = undefined;
  }

  #save() {
    remember("draft", { session: this.#live.view.id, layout: this.#layout });
    this.#onChange();
  }

  #shuffle() {
    attempt(async () => {
      this.#read(await randomLayout(this.#game.id));
      this.#save();
    });
  }

  /** @param {File} file */
  async #load(file) {
    const [entry] = await readRecords(this.#game.id, file);
    if (!("layout" in entry)) return announce(say.notALayout);
    this.#read(entry.layout);
    this.#save();
  }
}

/** @import { Game, GameRecord, Setup, State } from "../api/types.js" */
/** @import { Node } from "./tree.js" */
import { playOut } from "../api/games.js";
import { network } from "../api/http.js";
import { studyLink } from "../links.js";
import { MoveQueue } from "../table/move-queue.js";
import { notationOf } from "../table/notation.js";
import { Latest } from "../ui/latest.js";
import { visit } from "../visit.js";
import { Tree } from "./tree.js";

/** Browsers allow only so many changes of the address in a few seconds. */
const SAVE_DELAY_MS = 150;
/** These endings come of the game's history, and a record may go on past them under other rules. */
const BY_HISTORY = /^(repetition|perpetual_|mutual_)/;

/** @typedef {State & {ruling?: State["result"]}} Position `ruling` is how our rules would have ended the game here. */

/** A tree being studied: where the user is in it, the position there, and its keeping in the browser's history. */
export class Study {
  /** Rises with each change of the tree. */
  version = 0;
  queue = new MoveQueue((move) => this.#send(move));
  /** @type {WeakMap<Node, Position>} */
  #positions = new WeakMap();
  /** @type {Latest<void>} */
  #loading = new Latest();
  /** @type {Latest<void>} */
  #notating = new Latest();
  /** @type {{record: GameRecord, path: number[]}[]} */
  #undos = [];
  /** @type {GameRecord | undefined} Once the tree has been changed. */
  #edited;
  #timer = 0;
  #signal = visit.signal;
  #shown;
  #game;
  #record;

  /**
   * @param {Game} game
   * @param {GameRecord} record
   * @param {State} last The position at the end of its main line.
   */
  constructor(game, record, last) {
    this.#game = game;
    this.#record = record;
    // An address may hold moves in any notation.
    this.tree = new Tree({ ...record, setup: { ...record.setup, moves: last.moves } });
    this.cursor = history.state?.path ? this.tree.find(history.state.path) : this.tree.end;
    this.#shown = this.#learn(this.tree.end, last);
  }

  get error() {
    return this.#loading.error;
  }

  get isStale() {
    return !this.#positions.has(this.cursor);
  }

  get mayUndo() {
    return this.#undos.length > 0;
  }

  /** @returns {Position} That at the cursor, or the one before until it has come. */
  get position() {
    const { cursor } = this;
    if (this.isStale) this.#loading.get([this.version, cursor.path], (signal) => this.#load(cursor, signal));
    this.#shown = this.#positions.get(cursor) ?? this.#shown;
    const result = this.#shown.result ?? (cursor === this.tree.end ? this.tree.result : null);
    return result && !this.isStale ? { ...this.#shown, result } : this.#shown;
  }

  /** @type {(moves: string[]) => Setup} */
  setupWith(moves) {
    return { ...this.#record.setup, moves };
  }

  /** One from which play can go on at the cursor. */
  get setup() {
    const { ruling, position } = this.position;
    return ruling ? { ...this.setupWith([]), position } : this.setupWith(this.cursor.moves);
  }

  /** @param {Node} node Asks for its line in the chosen notation, if that is not known yet. */
  notate(node) {
    const last = node.line.at(-1) ?? node;
    if (notationOf(this.#game)) this.#notating.get([this.version, last.path], (signal) => this.#load(last, signal));
  }

  /** @param {Node} node */
  goTo(node) {
    this.cursor = node;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), SAVE_DELAY_MS);
  }

  /** @param {number} plies Steps do not pile up while the network is down. */
  step(plies) {
    if (network.isStruggling && this.isStale) return;
    const line = [this.tree.root, ...this.cursor.ancestry, ...this.cursor.line.slice(1)];
    this.goTo(line[Math.max(0, Math.min(this.cursor.ply + plies, line.length - 1))]);
  }

  /** @param {() => Node | void} change It may give a new place for the cursor. */
  edit(change) {
    const node = change() ?? this.cursor;
    this.version++;
    this.#edited = this.tree.toRecord();
    this.goTo(node);
  }

  /** @param {() => Node | void} change One that loses something, and so can be taken back. */
  cut(change) {
    this.#undos.push({ record: this.tree.toRecord(), path: this.cursor.path });
    this.edit(change);
  }

  undo() {
    const { record, path } = this.#undos.pop() ?? {};
    if (record && path) this.edit(() => (this.tree = new Tree(record)).find(path));
  }

  /** The address has as much of the record as fits, for sharing. The history has all of it, for a reload. */
  save() {
    if (this.#signal.aborted) return;
    const record = this.#edited ?? history.state?.record;
    history.replaceState(
      { ...history.state, record, path: this.cursor.path },
      "",
      this.#edited && studyLink(this.#game.id, this.#edited),
    );
  }

  /** @type {(node: Node, position: Position) => Position} */
  #learn(node, position) {
    this.#positions.set(node, position);
    for (const step of node.ancestry) step.notated ??= position.notated_moves?.[step.ply - 1];
    return position;
  }

  /** @type {(node: Node, signal: AbortSignal) => Promise<void>} */
  async #load(node, signal) {
    const state = await playOut(this.#game.id, this.setupWith(node.moves), notationOf(this.#game), signal);
    if (!state.result || !BY_HISTORY.test(state.result.reason) || node.children.length === 0)
      return void this.#learn(node, state);
    const afresh = await playOut(this.#game.id, { ...this.setupWith([]), position: state.position }, undefined, signal);
    this.#learn(node, {
      ...state,
      ruling: state.result,
      result: null,
      to_move: afresh.to_move,
      legal_moves: afresh.legal_moves,
    });
  }

  /** @type {(move: string) => Promise<() => void>} The server says which move was meant, in whatever notation. */
  async #send(move) {
    const from = this.cursor;
    const state = await playOut(this.#game.id, this.setupWith([...from.moves, move]), notationOf(this.#game));
    return () => {
      this.edit(() => state.moves.slice(from.ply).reduce((node, played) => this.tree.play(node, played), from));
      if (this.cursor.children.length === 0) this.#learn(this.cursor, state);
      this.save();
    };
  }
}

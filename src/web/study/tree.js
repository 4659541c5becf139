// A studied game: its moves, variations and comments, and the way to and from a record.

/** @import { GameRecord, RecordLine } from "../api/types.js" */

/** A position, and the move that led to it. */
export class Node {
  /** @type {Node[]} The first goes on with the line. */
  children = [];
  /** Said before the first move of a variation. */
  preface = "";
  comment = "";
  /** @type {string[]} */
  marks = [];
  /** @type {string | undefined} The move in the chosen notation, once that is known. */
  notated;

  /**
   * @param {Node} [parent]
   * @param {string} [move]
   */
  constructor(parent, move = "") {
    this.parent = parent;
    this.move = move;
    /** @type {number} */
    this.ply = parent ? parent.ply + 1 : 0;
    parent?.children.push(this);
  }

  /** From the first move to this one. */
  get ancestry() {
    const nodes = [];
    for (let node = /** @type {Node} */ (this); node.parent; node = node.parent) nodes.push(node);
    return nodes.reverse();
  }

  get moves() {
    return this.ancestry.map(({ move }) => move);
  }

  /** This one and the rest of its line. */
  get line() {
    const nodes = [];
    for (let node = /** @type {Node} */ (this); node; node = node.children[0]) nodes.push(node);
    return nodes;
  }

  /** The other moves that were tried in its place, if it is the line's own. */
  get alternatives() {
    return this.parent?.children[0] === this ? this.parent.children.slice(1) : [];
  }

  /** Which child it is at each step from the start. */
  get path() {
    return this.ancestry.map((node) => node.parent?.children.indexOf(node) ?? 0);
  }

  /** The same move as a variation, so that going on from it leaves this line as it ends. */
  twin() {
    const { parent, move } = this;
    return parent ? (this.alternatives.find((other) => other.move === move) ?? new Node(parent, move)) : this;
  }
}

export class Tree {
  root = new Node();
  #record;
  #recorded;

  /** @param {GameRecord} record */
  constructor(record) {
    this.#record = record;
    /** @type {Node[]} The last of each line. */
    const ends = [];
    for (const { parent, ply = 0, comment = "", moves, notes = [] } of record.tree?.length
      ? record.tree
      : [{ moves: record.setup.moves ?? [] }]) {
      const isMain = typeof parent !== "number";
      let node = isMain ? this.root : (ends[parent].ancestry[ply - 1] ?? this.root);
      if (!isMain && node.children.length === 0) node = node.twin();
      const line = moves.map((move) => (node = new Node(node, move)));
      if (isMain) this.root.comment = comment;
      else if (line[0]) line[0].preface = comment;
      for (const { ply: noted, ...note } of notes) Object.assign(line[noted - ply - 1] ?? {}, note);
      ends.push(node);
    }
    this.#recorded = ends[0];
  }

  /** The last position of the main line. */
  get end() {
    return this.root.line.at(-1) ?? this.root;
  }

  /** The record's, for as long as the main line is the game that was recorded. */
  get result() {
    return this.end === this.#recorded ? this.#record.result : undefined;
  }

  /** @param {number[]} path */
  find(path) {
    return path.reduce((node, index) => node.children[index] ?? node, this.root);
  }

  /** @type {(node: Node, move: string) => Node} A move that the tree has already is only a step forward. */
  play(node, move) {
    const parent = node === this.end && this.result ? node.twin() : node;
    return parent.children.find((child) => child.move === move) ?? new Node(parent, move);
  }

  /** @param {Node} node Makes the line through it the main one. */
  promote(node) {
    for (const step of node.ancestry)
      step.parent?.children.sort((one, other) => Number(other === step) - Number(one === step));
  }

  /** @param {Node} node With all that follows it. */
  remove(node) {
    node.parent?.children.splice(node.parent.children.indexOf(node), 1);
  }

  /** @returns {GameRecord} */
  toRecord() {
    /** @type {RecordLine[]} */
    const lines = [];
    /** @type {(nodes: Node[], comment: string, parent?: number) => void} */
    const write = (nodes, comment, parent) => {
      const notes = nodes.flatMap(({ ply, preface, comment, marks }, index) => {
        // A line that was promoted has no other place for its preface.
        const text = [index > 0 || parent === undefined ? preface : "", comment].filter(Boolean).join(" ");
        return text || marks.length > 0 ? { ply, comment: text, marks } : [];
      });
      const own =
        lines.push({ parent, ply: (nodes[0]?.ply ?? 1) - 1, comment, moves: nodes.map(({ move }) => move), notes }) - 1;
      for (const other of nodes.flatMap((node) => node.alternatives)) write(other.line, other.preface, own);
    };
    write(this.root.line.slice(1), this.root.comment);
    const isBare = lines.length === 1 && !lines[0].comment && lines[0].notes?.length === 0;
    const { setup, tags } = this.#record;
    return { setup: { ...setup, moves: lines[0].moves }, result: this.result, tags, tree: isBare ? undefined : lines };
  }
}

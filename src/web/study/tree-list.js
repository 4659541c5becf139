/** @import { ListedMove } from "../table/move-list.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Study } from "./study.js" */
/** @import { Node } from "./tree.js" */
import { drawMoves } from "../table/move-list.js";
import { readable } from "../table/notation.js";

/** Past this many, a variation gets its notation when it is visited. */
const NOTATED_AHEAD = 40;

/**
 * A study's tree as a move list.
 * @param {Study} study
 * @param {(node: Node) => Child} drawNote For a move of the main line.
 */
export function drawTree(study, drawNote) {
  const { root } = study.tree;
  /** @type {Node[]} */
  const starts = [];
  /** @type {(nodes: Node[], isMain?: boolean) => ListedMove[]} */
  const list = (nodes, isMain) => {
    starts.push(nodes[0]);
    return nodes.map((node) => ({
      ply: node.ply,
      text: (node.notated ?? readable(node.move)) + node.marks.join(" "),
      note: isMain && drawNote(node),
      preface: node.preface,
      comment: node.comment,
      isCurrent: node === study.cursor,
      show: () => study.goTo(node),
      variations: node.alternatives.map((other) => list(other.line)),
    }));
  };
  const moves = list(root.line.slice(1), true);
  const unnotated = starts.slice(0, NOTATED_AHEAD).find((node) => node && !node.notated);
  if (unnotated) study.notate(unnotated);
  return drawMoves(moves, root.comment);
}

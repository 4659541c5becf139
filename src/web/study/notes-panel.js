// Changing a study's tree, and what its record said of the game.

/** @import { GameRecord } from "../api/types.js" */
/** @import { Study } from "./study.js" */
import { say } from "../text/language.js";
import { command } from "../ui/commands.js";
import { card, html, row } from "../ui/dom.js";
import { field, select } from "../ui/fields.js";

const MARKS = ["!", "!!", "!?", "?!", "?", "??"];
/** A record holds 64 KiB, and a character takes up to four bytes. */
const LONGEST_COMMENT = 16000;

/** @param {Study} study */
export function drawNotes(study) {
  const { cursor, tree } = study;
  const oninput = (/** @type {{target: HTMLTextAreaElement}} */ { target }) =>
    study.edit(() => void (cursor.comment = target.value));
  const comment = html("textarea", {
    rows: 2,
    maxlength: LONGEST_COMMENT,
    value: cursor.comment,
    oninput,
    onchange: () => study.save(),
  });
  const [mark, others] = [
    cursor.marks.find((own) => MARKS.includes(own)),
    cursor.marks.filter((own) => !MARKS.includes(own)),
  ];
  const setMark = (/** @type {string} */ chosen) =>
    study.edit(() => void (cursor.marks = chosen ? [chosen, ...others] : others));
  /** @type {[string, string][]} */
  const marks = MARKS.map((sign) => [sign, sign]);
  const isAside = cursor.path.some((index) => index > 0);
  return card(
    "notes",
    false,
    field(say.comment, comment),
    row(
      select([["", say.noMark], ...marks], mark ?? "", setMark, { "aria-label": say.mark, disabled: !cursor.parent }),
      command(say.promote, () => study.cut(() => tree.promote(cursor)), { disabled: !isAside }),
      command(say.deleteFromHere, () => study.cut(() => (tree.remove(cursor), cursor.parent)), {
        disabled: !cursor.parent,
      }),
      command(say.takeBackEdit, () => study.undo(), { disabled: !study.mayUndo }),
    ),
  );
}

/** @param {GameRecord} record */
export function drawHeaders({ tags = {}, warnings = [] }) {
  const entries = Object.entries(tags).map(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]);
  const items = warnings.map(({ detail }) => html("li", {}, detail));
  return [
    items.length > 0 && html("ul", { class: "card warnings", tabindex: 0 }, items),
    entries.length > 0 && html("dl", { class: "card tags", tabindex: 0 }, entries),
  ];
}

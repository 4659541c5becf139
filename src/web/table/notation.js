/** @import { Game } from "../api/types.js" */
import { recall, remember } from "../storage.js";
import { language, say, term } from "../text/language.js";
import { seatName } from "../text/terms.js";
import { select } from "../ui/fields.js";
import { reopen } from "../visit.js";

/** @param {Game} game Nothing for the notation that moves come in, which is the first. */
export function notationOf({ notations }) {
  const chosen = recall("notation") ?? (language === "zh" ? "chinese" : undefined);
  return notations.slice(1).find((notation) => notation === chosen);
}

/** @param {Game} game */
export function drawNotationChoice(game) {
  const choose = (/** @type {Game["notations"][number]} */ notation) => (remember("notation", notation), reopen());
  /** @type {[Game["notations"][number], string][]} */
  const choices = game.notations.map((id) => [id, term(say.notations, id)]);
  return (
    choices.length > 0 && select(choices, notationOf(game) ?? game.notations[0], choose, { "aria-label": say.notation })
  );
}

/** @param {string} move Puts `pass`, `declare-4` and `east:resign` into words. */
export function readable(move) {
  const [, seat, deed, rest] = move.match(/^(?:([a-z]+):)?([a-z]{4,}(?:-two)?)(?:-(\w+))?$/) ?? [];
  return deed ? [seat && seatName(seat), term(say.deeds, deed), rest].filter(Boolean).join(" ") : move;
}

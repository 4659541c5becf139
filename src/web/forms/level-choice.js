/** @import { Game } from "../api/types.js" */
import { chosenLevel } from "../seating.js";
import { remember } from "../storage.js";
import { say } from "../text/language.js";
import { field, select } from "../ui/fields.js";

/** @param {Game} game One level holds for the whole site, from the moment that it is chosen. */
export function levelField({ levels }) {
  /** @type {[number, string][]} */
  const choices = levels.map((level) => [level, say.levelName(level, Math.max(...levels))]);
  return field(
    say.level,
    select(choices, chosenLevel(), (level) => remember("level", level)),
  );
}

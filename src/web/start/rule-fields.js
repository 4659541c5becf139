/** @import { Game, GameOption, Setup } from "../api/types.js" */
import { localName, say, term } from "../text/language.js";
import { html } from "../ui/dom.js";
import { field, select } from "../ui/fields.js";

/** @param {GameOption["default"]} choice */
function choiceName(choice) {
  if (typeof choice === "boolean") return choice ? say.yes : say.no;
  return term(say.seats, String(choice));
}

/** @param {GameOption} option */
function optionControl({ choices, min, max, default: usual }) {
  if (!choices) {
    const input = html("input", { type: "number", required: true, min, max, value: usual });
    return { input, read: () => input.valueAsNumber };
  }
  const input = select(
    choices.map((choice) => [choice, choiceName(choice)]),
    usual,
  );
  return { input, read: () => choices[input.selectedIndex] };
}

/**
 * The fields for a game's variant and options, as the catalogue describes them.
 * @param {Game} game
 */
export function createRuleFields({ variants, options }) {
  const variant = select(variants.map((each) => [each.id, localName(each)]));
  const controls = options.map((option) => ({ option, ...optionControl(option) }));
  const element = html(
    "div",
    { class: "contents" },
    variants.length > 1 && field(say.variant, variant),
    ...controls.map(({ option, input }) => field(localName(option), input)),
  );
  /** @returns {Setup} */
  const readSetup = () => ({
    variant: variant.value,
    options: Object.fromEntries(controls.map(({ option, read }) => [option.id, read()])),
  });
  return { element, readSetup };
}

/** @import { Game, GameOption } from "../api/types.js" */
import { kitOf } from "../games/kits.js";
import { localName, say } from "../text/language.js";
import { choiceName } from "../text/terms.js";
import { html } from "../ui/dom.js";
import { field, select } from "../ui/fields.js";

/** A game's variant and options, as the catalogue describes them. Each game keeps its own. */
export class RuleChoice {
  /** @type {Record<string, string>} */
  #variants = {};
  /** @type {Record<string, unknown>} By game and option. */
  #values = {};

  /** @param {Game} game */
  #variant(game) {
    return this.#variants[game.id] ?? game.variants[0].id;
  }

  /** @type {(game: Game) => {option: GameOption, choices?: unknown[], value: unknown}[]} Those that the variant leaves open. */
  #open(game) {
    const variant = this.#variant(game);
    return game.options.flatMap((option) => {
      const fits = (/** @type {unknown} */ value) =>
        option.choice_details?.find((choice) => choice.value === value)?.variants?.includes(variant) ?? true;
      const [choices, chosen] = [option.choices?.filter(fits), this.#values[`${game.id} ${option.id}`]];
      if (choices?.length === 1 || kitOf(game).fixedOptions?.(variant).includes(option.id)) return [];
      return { option, choices, value: chosen !== undefined && fits(chosen) ? chosen : option.default };
    });
  }

  /** @param {Game} game Only what differs from the usual, so that a file's own rules can have their say. */
  setup(game) {
    const unusual = this.#open(game).filter(({ option, value }) => value !== option.default);
    const variant = this.#variant(game);
    return {
      variant: variant === game.variants[0].id ? undefined : variant,
      options: Object.fromEntries(unusual.map(({ option, value }) => [option.id, value])),
    };
  }

  /** @param {Game} game */
  draw(game) {
    /** @type {[string, string][]} */
    const variants = game.variants.map((variant) => [variant.id, localName(variant)]);
    const options = this.#open(game).map(({ option, choices, value }) => {
      const set = (/** @type {unknown} */ chosen) => (this.#values[`${game.id} ${option.id}`] = chosen);
      const { min, max } = option;
      const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) =>
        target.validity.valid && set(target.valueAsNumber);
      const control = choices
        ? select(
            choices.map((choice) => [choice, choiceName(option, choice)]),
            value,
            set,
          )
        : html("input", { type: "number", required: true, min, max, value: String(value), onchange });
      return field(localName(option), control);
    });
    const choose = (/** @type {string} */ id) => (this.#variants[game.id] = id);
    return [variants.length > 1 && field(say.variant, select(variants, this.#variant(game), choose)), options];
  }
}

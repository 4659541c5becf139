// The moves that name no point, and so need a button.

/** @import { State } from "../api/types.js" */
/** @import { Kit } from "../games/kits.js" */
/** @import { Child } from "../ui/dom.js" */
import { say, term } from "../text/language.js";
import { command } from "../ui/commands.js";
import { ask, confirm } from "../ui/dialogs.js";
import { button, html } from "../ui/dom.js";

const OPENING_CHOICES = ["swap", "keep", "place-two"];

/** @type {(moves: string[]) => Promise<string | undefined>} */
const askNumber = (moves) =>
  ask(say.howManyOffers, (close) => [
    html(
      "div",
      { class: "palette" },
      moves.map((move) => button(move.replace("declare-", ""), () => close(move))),
    ),
    button(say.cancel, () => close()),
  ]);

/** @type {(state: State, play: (move: string) => unknown) => Child[]} Those of an opening rule. */
export function drawOpeningChoices({ legal_moves: legal }, play) {
  const counts = legal.filter((move) => move.startsWith("declare-"));
  const declare = async () => {
    const move = await askNumber(counts);
    if (move) await play(move);
  };
  const words = OPENING_CHOICES.filter((move) => legal.includes(move));
  const buttons = words.map((move) => command(term(say.choices, move), () => play(move), { name: "choice" }));
  return counts.length > 0 ? [...buttons, command(say.declare, declare, { class: "primary" })] : buttons;
}

/** @type {(kit: Kit, state: State, seat: string, play?: (move: string) => unknown) => Child} */
export function drawPass(kit, state, seat, play) {
  const [left, isLegal] = [kit.passesLeft?.(state, seat), state.legal_moves.includes("pass")];
  const warning = left === 0 ? say.lastPass : left === undefined && state.moves.at(-1) === "pass" && say.secondPass;
  const pass = async () => (!warning || (await confirm(warning, say.pass))) && play?.("pass");
  const label = left === undefined ? say.pass : say.passLeft(left);
  return (isLegal || left !== undefined) && command(label, pass, { name: "pass", disabled: !isLegal || !play });
}

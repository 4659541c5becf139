/** @import { Game } from "../api/types.js" */
import { applyName } from "../account.js";
import { createChallenge } from "../api/players.js";
import { ClockChoice } from "../forms/clock-choice.js";
import { RuleChoice } from "../forms/rule-choice.js";
import { inbox } from "../shell/inbox.js";
import { say } from "../text/language.js";
import { form, submit } from "../ui/commands.js";
import { html } from "../ui/dom.js";
import { checkbox, fields } from "../ui/fields.js";

export class ChallengeForm {
  #rules = new RuleChoice();
  #clock = new ClockChoice(true);
  #isRated = true;

  /** @type {(game: Game, to: string) => import("../ui/dom.js").Child} */
  draw(game, to) {
    const send = async () => {
      await applyName();
      const terms = { ...this.#rules.setup(game), game: game.id, clock: this.#clock.control };
      const challenge = await createChallenge({ ...terms, to, rated: this.#isRated, public: this.#isRated });
      // A new guest's socket may not be open yet.
      if (challenge.status === "open") inbox().note(challenge);
    };
    return form(
      "card challenge",
      send,
      html("h2", {}, say.challenge),
      fields(this.#rules.draw(game), this.#clock.draw(say.clock)),
      html(
        "div",
        { class: "row ends" },
        checkbox(say.rated, this.#isRated, (isOn) => (this.#isRated = isOn)),
        submit(say.challenge),
      ),
    );
  }
}

/** @import { Game, Schemas } from "../api/types.js" */
import { applyName } from "../account.js";
import { awaitSeek, cancelSeek, createSeek } from "../api/players.js";
import { msUntil } from "../api/server-time.js";
import { USUAL_CLOCK } from "../forms/clock-choice.js";
import { sessionLink } from "../links.js";
import { runningFace } from "../table/clocks.js";
import { localName, say } from "../text/language.js";
import { describeClock } from "../text/terms.js";
import { command } from "../ui/commands.js";
import { button, html } from "../ui/dom.js";
import { redraw } from "../ui/screen.js";
import { go } from "../visit.js";

/** On a quiet server, nobody waits longer than this for a game. */
const AI_AFTER_MS = 20000;

/** One button that finds an opponent of the player's strength. */
export class Matchmaker {
  /** @type {{seek: Schemas["Seek"], cancel: AbortController} | undefined} */
  #waiting;

  /** @param {Game} game */
  draw(game) {
    const { seek, cancel } = this.#waiting ?? {};
    const terms = [localName(game), describeClock(USUAL_CLOCK), say.rated].join(" · ");
    return html(
      "section",
      { class: "card matchmaker" },
      html("p", { role: "status" }, seek?.ai_at ? say.seeking(runningFace(msUntil(seek.ai_at))) : terms),
      cancel
        ? button(say.cancel, () => cancel.abort(), { class: "big" })
        : command(say.findOpponent, () => this.#find(game), { class: "primary big" }),
    );
  }

  /** @param {Game} game */
  async #find(game) {
    await applyName();
    let seek = await createSeek({
      game: game.id,
      clock: USUAL_CLOCK,
      rated: true,
      public: true,
      ai_after_ms: AI_AFTER_MS,
    });
    const cancel = new AbortController();
    this.#waiting = { seek, cancel };
    redraw();
    try {
      while (seek.status === "open") seek = await awaitSeek(seek.id, cancel.signal);
      if (seek.session) go(sessionLink(seek.session));
    } finally {
      this.#waiting = undefined;
      // If it was matched just then, the game's own banner says so.
      if (seek.status === "open") cancelSeek(seek.id).catch(() => {});
    }
  }
}

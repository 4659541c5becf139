/** @import { OwnGame } from "./listing.js" */
import { account } from "../account.js";
import { isRefusal } from "../api/http.js";
import { listGamesOf } from "../api/players.js";
import { getSession } from "../api/sessions.js";
import { playerLink } from "../links.js";
import { inbox } from "../shell/inbox.js";
import { recall, rememberEntry } from "../storage.js";
import { say } from "../text/language.js";
import { button, card, html, linkButton, row } from "../ui/dom.js";
import { Latest } from "../ui/latest.js";
import { visit } from "../visit.js";
import { drawOwnGame } from "./listing.js";

/** As many as leave room for the rest on a phone's first screen. */
const FIRST_SHOWN = 3;
const MOST_LISTED = 100;
const MOST_HELD = 20;

/** @type {(signal: AbortSignal) => Promise<OwnGame[]>} The seats that this browser holds with no account. */
async function heldGames(signal) {
  const newest = Object.entries(recall("seats") ?? {}).sort(([, one], [, other]) => other.since - one.since);
  const views = newest.slice(0, MOST_HELD).map(([id, { token }]) =>
    getSession({ id, token }, {}, signal).then(
      (view) => ({ ...view, your_turn: [...view.to_move, ...view.layouts_due].some((seat) => seat === view.you) }),
      (error) => (isRefusal(error, "not_found", "unauthorized") && rememberEntry("seats", id), []),
    ),
  );
  return (await Promise.all(views)).flat();
}

/** @type {(signal: AbortSignal) => Promise<OwnGame[]>} */
async function load(signal) {
  /** @type {(status: string, limit: number) => Promise<OwnGame[]>} */
  const own = async (status, limit) => (account() ? (await listGamesOf("me", { status, limit }, signal)).sessions : []);
  const lists = await Promise.all([own("unfinished", MOST_LISTED), own("finished", FIRST_SHOWN), heldGames(signal)]);
  const urgency = (/** @type {OwnGame} */ game) => (game.result ? 0 : game.your_turn ? 2 : 1);
  return lists.flat().sort((one, other) => urgency(other) - urgency(one));
}

/** The player's games: those that wait for a move, then the other unfinished ones, then the last few. */
export class MyGames {
  /** @type {Latest<OwnGame[]>} */
  #games = new Latest();
  #showsAll = false;

  /** The page waits for them, or they would push it down as they came. */
  async prepare() {
    const question = [account()?.id, inbox().version];
    const games = await load(visit.signal).catch(() => undefined);
    if (games) this.#games.assume(question, games);
  }

  draw() {
    const player = account();
    this.#games.get([player?.id, inbox().version], load);
    const games = this.#games.value ?? [];
    const isCut = !this.#showsAll && games.length > FIRST_SHOWN;
    return (
      games.length > 0 &&
      card(
        "my-games",
        say.yourGames,
        html("ul", { class: "listings" }, (isCut ? games.slice(0, FIRST_SHOWN) : games).map(drawOwnGame)),
        isCut
          ? row(button(say.showAll(games.length), () => (this.#showsAll = true)))
          : this.#showsAll && player && row(linkButton(say.pastGames, playerLink(player.id))),
      )
    );
  }
}

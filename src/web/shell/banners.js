// What waits for the player elsewhere, over any page.

/** @import { Challenge } from "../api/types.js" */
import { account } from "../account.js";
import { answerChallenge, cancelChallenge, getChallenge } from "../api/players.js";
import { sessionLink } from "../links.js";
import { say } from "../text/language.js";
import { describeTerms } from "../text/terms.js";
import { command } from "../ui/commands.js";
import { button, html, linkButton, row } from "../ui/dom.js";
import { go } from "../visit.js";
import { inbox } from "./inbox.js";

/** More would cover the page. */
const MOST_SHOWN = 2;

/** @param {Challenge} challenge */
function drawChallenge(challenge) {
  const { id, from, to } = challenge;
  /** @type {(send: () => Promise<void>) => () => Promise<void>} */
  const settle = (send) => async () => {
    await send();
    const now = await getChallenge(id);
    inbox().challenges.delete(id);
    if (now.session) go(sessionLink(now.session));
  };
  const isMine = from === account()?.id;
  const text = isMine ? say.youChallenged(inbox().nameOf(to)) : say.challengesYou(inbox().nameOf(from));
  const [accept, decline] = [() => answerChallenge(id, "accept"), () => answerChallenge(id, "decline")];
  const answers = isMine
    ? command(
        say.cancel,
        settle(() => cancelChallenge(id)),
        { name: id },
      )
    : [
        command(say.accept, settle(accept), { name: id, class: "primary" }),
        command(say.decline, settle(decline), { name: id }),
      ];
  const about = html("div", {}, html("bdi", {}, text), html("small", {}, describeTerms(challenge)));
  return html("div", { class: "card", key: id }, about, row(answers));
}

/** @param {string} session */
function drawStart(session) {
  const dismiss = button(say.dismiss, () => inbox().started.delete(session));
  const open = linkButton(say.resume, sessionLink(session), "primary");
  return html("div", { class: "card", key: session }, html("div", {}, say.gameStarted), row(open, dismiss));
}

export function drawBanners() {
  const { challenges, started } = inbox();
  for (const session of started) if (location.hash.includes(session)) started.delete(session);
  const banners = [...[...started].map(drawStart), ...[...challenges.values()].map(drawChallenge)];
  return html("aside", { class: "banners", "aria-live": "polite" }, banners.slice(0, MOST_SHOWN));
}

// What a player can do besides moving: pass, undo, draw, resign, abort, leave, claim, rematch, and answer offers.

/** @import { LiveSession } from "../api/live-session.js" */
/** @import { Game, Offer, Schemas, View } from "../api/types.js" */
/** @import { Attributes, Child } from "../ui/dom.js" */
import { kitOf } from "../games/kits.js";
import { reviewLink, sessionLink, tournamentLink } from "../links.js";
import { rememberEntry } from "../storage.js";
import { drawPass } from "../table/choices.js";
import { say } from "../text/language.js";
import { command } from "../ui/commands.js";
import { confirm } from "../ui/dialogs.js";
import { button, linkButton } from "../ui/dom.js";
import { go } from "../visit.js";
import { knowsAll } from "./help.js";

/** @type {(view: View) => boolean} Whether the viewer has a seat that is not out. */
export const isInPlay = ({ you, details }) => Boolean(you) && !details.eliminated?.some(({ seat }) => seat === you);

/** @type {(view: View) => Offer | undefined} One that waits for the viewer's answer. */
export const offerForYou = (view) =>
  view.offers.find(
    ({ type, accepted }) => view.you && !accepted.includes(view.you) && (type === "rematch" || isInPlay(view)),
  );

/** @type {(view: View) => number} At most: a setup's moves raise `ply`, and undos raise `revision`. */
const pliesPlayed = ({ ply, revision }) => Math.min(ply, revision);

/** @type {(game: Game, live: LiveSession) => boolean} */
function hasMoved({ seats }, { view, pendingMoves }) {
  const [mover, you] = [view.to_move[0], view.you].map((seat) => seats.findIndex((other) => other === seat));
  return pendingMoves.length > 0 || pliesPlayed(view) >= ((mover - you + seats.length) % seats.length || seats.length);
}

/** @type {(live: LiveSession, label: string, type: Schemas["ActionType"], attributes?: Attributes) => Child} */
const action = (live, label, type, attributes) => command(label, () => live.act({ type }), attributes);

/** @type {(live: LiveSession, label: string, type: Schemas["ActionType"], question: string) => Child} */
const confirmed = (live, label, type, question) =>
  command(label, async () => (await confirm(question, label)) && live.act({ type }));

/** @type {(live: LiveSession, offer: Offer) => Child} */
export const drawAnswers = (live, { type }) => [
  type === "rematch"
    ? action(live, say.rematch, type, { name: "answer", class: "primary" })
    : action(live, say.accept, `accept_${type}`, { name: "answer", class: "primary" }),
  action(live, say.decline, `decline_${type}`, { name: "answer" }),
  type === "rematch" && linkButton(say.review, reviewLink(live.view.id)),
];

/** @type {(game: Game, live: LiveSession, choices: Child[], mayClaim: boolean) => Child} */
export function drawInPlay(game, live, choices, mayClaim) {
  const { view } = live;
  const resign = confirmed(live, say.resign, "resign", say.reallyResign);
  if (mayClaim) return [action(live, say.claim, "claim", { class: "primary" }), resign];
  if (choices.length > 0) return [...choices, resign];
  const play = live.pendingMoves.length === 0 ? (/** @type {string} */ move) => live.play(move) : undefined;
  return [
    drawPass(kitOf(game), view, view.you ?? "", play),
    view.allow.undo && knowsAll(view) && action(live, say.undo, "request_undo", { disabled: !hasMoved(game, live) }),
    view.allow.draw && confirmed(live, say.offerDraw, "offer_draw", say.reallyOfferDraw),
    pliesPlayed(view) < 2 && !view.tournament && action(live, say.abort, "abort"),
    resign,
  ];
}

/** @type {(live: LiveSession) => Child} The last person at a table calls the game off, rather than leave it empty. */
export function drawExit(live) {
  const { id, status, seats, tournament } = live.view;
  const leave = async () => {
    await live.act({ type: "leave" });
    rememberEntry("seats", id);
    go("#/");
  };
  const mayLeave = status === "waiting" && Object.values(seats).filter(({ type }) => type === "human").length > 1;
  return mayLeave ? command(say.leave, leave) : !tournament && action(live, say.abort, "abort");
}

/** @type {(live: LiveSession) => Child} */
export function drawAfterwards(live) {
  const { id, you, allow, next_session: next, tournament, ply, offers } = live.view;
  return [
    next
      ? linkButton(say.toRematch, sessionLink(next))
      : you && allow.rematch && action(live, say.rematch, "rematch", { disabled: offers.length > 0 }),
    tournament && linkButton(say.toTournament, tournamentLink(tournament)),
    ply > 0 && linkButton(say.review, reviewLink(id), "primary"),
  ];
}

/** @type {(live: LiveSession) => Child} */
export const drawCatchUp = (live) => live.isBehind && button(say.catchUp, () => live.catchUp());

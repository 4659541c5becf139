// What a player can do besides moving: pass, undo, draw, resign, abort, leave, rematch, and answer offers.

/** @import { LiveSession } from "../api/live-session.js" */
/** @import { Command, Offer, View } from "../api/types.js" */
/** @import { Kit } from "../games/kits.js" */
/** @import { Attributes } from "../ui/dom.js" */
import { sessionLink, studyLink } from "../links.js";
import { releaseSeat } from "../storage.js";
import { seatName } from "../table/standing.js";
import { say } from "../text/language.js";
import { confirmResignation } from "../ui/dialogs.js";
import { button, html, row } from "../ui/dom.js";
import { attempt } from "../ui/notice.js";
import { knowsAll, setupOf } from "./session-source.js";

/** @type {(view: View) => boolean} Whether the viewer has a seat that is not out. */
export const isInPlay = ({ you, details }) => Boolean(you) && !details.eliminated?.some(({ seat }) => seat === you);

/** @type {(live: LiveSession, label: string, command: Command, attributes?: Attributes) => HTMLElement} */
function commandButton(live, label, command, attributes) {
  return button(label, () => attempt(() => live.send({ ...command, revision: live.view.revision })), attributes);
}

/** @type {(live: LiveSession, offer: Offer) => HTMLElement} */
function drawOffer(live, { type, by, accepted }) {
  const { you } = live.view;
  const isForYou = you && !accepted.includes(you) && type !== "rematch";
  return html(
    "div",
    { class: "card offer", role: "status" },
    html("p", {}, you && accepted.includes(you) ? say.awaitingAnswer : say.offers[type](seatName(by))),
    isForYou &&
      row(
        commandButton(live, say.accept, { type: `accept_${type}` }, { class: "primary" }),
        commandButton(live, say.decline, { type: `decline_${type}` }),
      ),
  );
}

/** @type {(kit: Kit, live: LiveSession) => HTMLElement} */
function drawInPlay(kit, live) {
  const { view } = live;
  // With no revision: a player who resigns means it, whatever was played meanwhile.
  const resign = async () => (await confirmResignation()) && live.send({ type: "resign" });
  const canPass = view.legal_moves.includes("pass");
  return row(
    kit.hasPass && commandButton(live, say.pass, { type: "move", move: "pass" }, { disabled: !canPass }),
    knowsAll(view) && commandButton(live, say.undo, { type: "request_undo" }, { disabled: view.ply === 0 }),
    commandButton(live, say.offerDraw, { type: "offer_draw" }),
    Math.min(view.ply, view.revision) < 2 && commandButton(live, say.abort, { type: "abort" }),
    button(say.resign, () => attempt(resign)),
  );
}

/** @param {LiveSession} live The last person at a table calls the game off, rather than leave it empty. */
function drawBeforehand(live) {
  const { id, status, seats } = live.view;
  const leave = async () => {
    await live.send({ type: "leave" });
    releaseSeat(id);
    location.hash = "#/";
  };
  const mayLeave = status === "waiting" && Object.values(seats).filter(({ type }) => type === "human").length > 1;
  return row(mayLeave ? button(say.leave, () => attempt(leave)) : commandButton(live, say.abort, { type: "abort" }));
}

/** @param {LiveSession} live */
function drawAfterwards(live) {
  const { view } = live;
  const record = { setup: setupOf(view, view.moves), result: view.result };
  return row(
    view.next_session
      ? html("a", { class: "button primary", href: sessionLink(view.next_session) }, say.toRematch)
      : view.you && commandButton(live, say.rematch, { type: "rematch" }, { class: "primary" }),
    knowsAll(view) && html("a", { class: "button", href: studyLink(view.game, record) }, say.study),
  );
}

/**
 * @param {Kit} kit
 * @param {LiveSession} live
 */
export function drawActions(kit, live) {
  const { offers, status, you } = live.view;
  return [
    ...offers.map((offer) => drawOffer(live, offer)),
    (status === "waiting" || status === "setup") && you && drawBeforehand(live),
    status === "playing" && isInPlay(live.view) && drawInPlay(kit, live),
    !you && live.isBehind && row(button(say.catchUp, () => live.catchUp())),
    status === "finished" && drawAfterwards(live),
  ];
}

/** @import { LiveSession } from "../api/live-session.js" */
/** @import { View } from "../api/types.js" */
import { serverNow } from "../api/server-time.js";
import { clockFace } from "../table/players.js";
import { seatName } from "../table/standing.js";
import { say } from "../text/language.js";
import { button, html, refill, repeatUntilAborted, row } from "../ui/dom.js";
import { attempt } from "../ui/notice.js";
import { isInPlay } from "./actions.js";

const TICK_MS = 200;
/** The server's time is known only roughly, and it refuses a claim that comes early. */
const CLAIM_MARGIN_MS = 1000;

/** @param {string} time */
const msUntil = (time) => Math.max(0, Date.parse(time) - serverNow());

/** @type {(view: View) => {text: string, mayClaim?: boolean} | undefined} */
function describeWait(view) {
  const { status, clock, claimable_at: claimableAt, you } = view;
  const [mover] = view.to_move;
  if (clock?.deadline) {
    const time = clockFace(msUntil(clock.deadline));
    if (status === "setup") return { text: say.layoutDeadline(time) };
    return { text: mover === you ? say.yourFirstMoveDeadline(time) : say.firstMoveDeadline(seatName(mover), time) };
  }
  if (!claimableAt || !mover || mover === you || !isInPlay(view)) return undefined;
  const waitMs = Date.parse(claimableAt) + CLAIM_MARGIN_MS - serverNow();
  if (waitMs > 0) return { text: say.mayClaimIn(seatName(mover), clockFace(waitMs)) };
  return { text: say.hasLeft(seatName(mover)), mayClaim: true };
}

/**
 * What will happen if somebody does not act: the time left for a layout, for a first move, or to come back.
 * @param {LiveSession} live
 * @param {AbortSignal} signal
 */
export function drawCountdown(live, signal) {
  const element = html("section", { class: "card countdown", hidden: true });
  const claim = () => attempt(() => live.send({ type: "claim", revision: live.view.revision }));
  const tick = () => {
    const wait = live.isConnected && !live.isBehind ? describeWait(live.view) : undefined;
    element.hidden = !wait;
    refill(
      element,
      wait && html("p", {}, wait.text),
      wait?.mayClaim && row(button(say.claim, claim, { class: "primary" })),
    );
  };
  repeatUntilAborted(TICK_MS, tick, signal);
  return element;
}

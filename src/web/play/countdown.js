/** @import { View } from "../api/types.js" */
import { msUntil, serverNow } from "../api/server-time.js";
import { runningFace } from "../table/clocks.js";
import { say } from "../text/language.js";
import { seatName } from "../text/terms.js";
import { isInPlay } from "./actions.js";

/** The server's time is known only roughly, and it refuses a claim that comes early. */
const CLAIM_MARGIN_MS = 1000;

/**
 * What will happen if somebody does not act: the time left for a layout, for a first move, or to come back.
 * @type {(view: View) => {text: string, mayClaim?: boolean} | undefined}
 */
export function describeWait(view) {
  const { status, clock, claimable_at: claimableAt, you } = view;
  const [mover] = view.to_move;
  if (clock?.deadline) {
    const time = runningFace(msUntil(clock.deadline));
    if (status === "setup") return { text: say.layoutDeadline(time) };
    return { text: mover === you ? say.yourFirstMoveDeadline(time) : say.firstMoveDeadline(seatName(mover), time) };
  }
  if (!claimableAt || !mover || mover === you || !isInPlay(view)) return undefined;
  const waitMs = Date.parse(claimableAt) + CLAIM_MARGIN_MS - serverNow();
  if (waitMs > 0) return { text: say.mayClaimIn(seatName(mover), runningFace(waitMs)) };
  return { text: say.hasLeft(seatName(mover)), mayClaim: true };
}

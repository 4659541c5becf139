// Getting a seat, and finding the one that this browser holds.

/** @import { NewSession, Schemas, View } from "./api/types.js" */
/** @import { Access } from "./api/sessions.js" */
import { account, applyName } from "./account.js";
import { isRefusal, randomToken } from "./api/http.js";
import { createSession, getSession, joinSession } from "./api/sessions.js";
import { replayLink, sessionLink } from "./links.js";
import { recall, remember, rememberEntry } from "./storage.js";
import { go, reopen } from "./visit.js";

export const chosenLevel = () => recall("level") ?? 3;

/** @type {(level: number) => Schemas["SeatSettings"]} */
export const aiSeat = (level) => ({ type: "ai", level, resign: true });

/** @param {NewSession} session With at most one `human` seat. */
export async function startSession(session) {
  await applyName();
  const { id, you } = await createSession(session);
  // With no person to wait for, the AIs may be far ahead by the time that the page opens.
  go(you ? sessionLink(id) : replayLink(id));
}

/** @type {(id: string, seat?: string) => Promise<void>} For another app's session, which our players cannot join. */
async function joinAnonymously(id, seat) {
  // Joining again with the same token gives the same seat, never a second one.
  const last = recall("joining");
  const token = last?.session === id ? last.token : randomToken();
  remember("joining", { session: id, token });
  const { game } = await joinSession(id, { seat, name: recall("name") || undefined, token });
  rememberEntry("seats", id, { token, game, since: Date.now() });
}

/**
 * @param {string} id
 * @param {string} [seat] The first open one when absent.
 */
export async function takeSeat(id, seat) {
  await applyName();
  await joinSession(id, { seat }, "needed").catch(async (error) => {
    if (isRefusal(error, "not_found", "forbidden")) await joinAnonymously(id, seat);
    // After a lost reply, the seat is ours already.
    else if (!(isRefusal(error, "seat_taken") && error.problem.reason === "already_seated")) throw error;
  });
  if (location.hash === sessionLink(id)) reopen();
  else go(sessionLink(id));
}

/**
 * The session as this browser may see it: from a seat that it holds, as its player, or else as anyone.
 * @type {(id: string) => Promise<{access: Access, view: View}>}
 */
export async function findSession(id) {
  for (const token of [recall("seats")?.[id]?.token, account()?.token].filter(Boolean)) {
    try {
      return { access: { id, token }, view: await getSession({ id, token }) };
    } catch (error) {
      if (!isRefusal(error, "unauthorized", "forbidden", "not_found")) throw error;
      rememberEntry("seats", id);
    }
  }
  return { access: { id }, view: await getSession({ id }) };
}

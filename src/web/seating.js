// The two ways to get a seat. Both keep its token and open the game.

/** @import { NewSession, Occupant } from "./api/types.js" */
import { createSession, joinSession } from "./api/rest.js";
import { replayLink, sessionLink } from "./links.js";
import { holdSeat, recall, remember } from "./storage.js";

export const DEFAULT_LEVEL = 3;

/** @type {(level: number) => Occupant} */
export const aiSeat = (level) => ({ type: "ai", level, resign: true });

/** @param {NewSession} session With at most one `human` seat. */
export async function startSession(session) {
  const { id, game, you, tokens } = await createSession(session);
  if (you) holdSeat(id, game, tokens[you]);
  // With no person to wait for, the AIs may be far ahead by the time that the page opens.
  location.hash = you ? sessionLink(id) : replayLink(id);
}

/** @param {string} session Joining it again with the same token gives the same seat, never a second one. */
function joinToken(session) {
  const last = recall("joining");
  if (last?.session === session) return last.token;
  const token = crypto.getRandomValues(new BigUint64Array(4)).join("-");
  remember("joining", { session, token });
  return token;
}

/**
 * @param {string} id
 * @param {string} [seat] The first open one when absent.
 */
export async function takeSeat(id, seat) {
  const { game, token } = await joinSession(id, { seat, name: recall("name") || undefined, token: joinToken(id) });
  holdSeat(id, game, token);
  // A guest who was watching is already at this address, and must reconnect with the token.
  if (location.hash === sessionLink(id)) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = sessionLink(id);
}

/** @import { Schemas, Summary } from "../api/types.js" */
import { account } from "../account.js";
import { actIn, getSession, listSessions } from "../api/sessions.js";
import { sessionLink } from "../links.js";
import { findSession, takeSeat } from "../seating.js";
import { recall } from "../storage.js";
import { say } from "../text/language.js";
import { describeTerms } from "../text/terms.js";
import { command } from "../ui/commands.js";
import { card, html, linkButton } from "../ui/dom.js";
import { radios } from "../ui/fields.js";
import { Pager } from "../ui/pager.js";
import { drawAbout, namesIn } from "./listing.js";

const REFRESH_MS = 4000;

/** In the `metadata` of a table that is worth joining only while its host is at it. A program's may have no socket. */
export const HOSTED = "needs_host";

/** @type {(session: Summary) => boolean} */
const isOwn = ({ id, seats }) =>
  Boolean(recall("seats")?.[id]) || Object.values(seats).some(({ player }) => player && player === account()?.id);

/** @type {(status: Summary["status"], cursor: string | undefined, signal: AbortSignal) => Promise<Schemas["SessionPage"]>} */
async function listAttended(status, cursor, signal) {
  const page = await listSessions(status, cursor, signal);
  /** @param {Summary} session */
  const isAttended = async (session) =>
    !(status === "waiting" && session.metadata?.[HOSTED] && !isOwn(session)) ||
    getSession({ id: session.id }, {}, signal).then(
      ({ connected }) => connected.length > 0,
      () => false,
    );
  const attended = await Promise.all(page.sessions.map(isAttended));
  return { ...page, sessions: page.sessions.filter((_, index) => attended[index]) };
}

/** The public sessions that can be joined or watched. */
export class Lobby {
  /** @type {keyof typeof say.lobbies} */
  #status = "waiting";
  /** @type {Pager<Schemas["SessionPage"]>} */
  #pager = new Pager();
  #withdrawn = new Set();

  draw() {
    const tabs = /** @type {[keyof typeof say.lobbies, string][]} */ (Object.entries(say.lobbies));
    const list = this.#pager.draw({
      subject: this.#status,
      load: (cursor, signal) => listAttended(this.#status, cursor, signal),
      drawItems: ({ sessions }) =>
        sessions.filter(({ id }) => !this.#withdrawn.has(id)).map((each) => this.#drawRow(each)),
      whenEmpty: say.emptyLobby,
      refreshMs: REFRESH_MS,
    });
    return card(
      "lobby",
      say.lobby,
      radios("tabs", say.lobby, tabs, this.#status, (status) => (this.#status = status)),
      list,
    );
  }

  /** @param {Summary} session */
  #drawRow(session) {
    const { id, status } = session;
    const withdraw = async () => {
      const { access, view } = await findSession(id);
      await actIn(access, { type: "abort", seq: view.seq });
      this.#withdrawn.add(id);
    };
    const isAlone =
      status === "waiting" && Object.values(session.seats).filter(({ type }) => type === "human").length === 1;
    const join = () => command(say.join, () => takeSeat(id), { class: "primary" });
    const actions = isOwn(session)
      ? [isAlone && command(say.withdraw, withdraw), linkButton(say.resume, sessionLink(id))]
      : status === "waiting"
        ? join()
        : linkButton(say.watch, sessionLink(id));
    return html("li", { key: id, "data-session": id }, drawAbout(namesIn(session), describeTerms(session)), actions);
  }
}

// Playing a game, or all of a player's games, with a function that chooses moves.
import { at, Refused, type Client, type Schemas, type View } from "./client.js";
import { messages, watch } from "./sockets.js";

/** Think for long in a worker: while this thread is blocked, nothing answers the server's pings. */
export type Chooser = (view: View) => string | Promise<string>;

export interface BotOptions {
  /** It signs up if need be, and returns once this tournament is over. */
  tournament?: string;
  /** Which challenges to take. None by default. */
  accept?: (challenge: Schemas["Challenge"]) => boolean;
  /** Gives a Junqi layout. Without it, the server deals a good one. */
  arrange?: Chooser;
}

const TOURNAMENT_POLL_MS = 2000;

/** Plays the caller's seat to the end, and returns the last view. An illegal move throws `Refused`. */
export async function play(client: Client, session: string, choose: Chooser, arrange?: Chooser): Promise<View> {
  let answered = 0;
  for await (const view of watch(client, session)) {
    if (view.result) return view;
    // A view from before our last command is not one to act on.
    if (view.seq < answered || !view.you) continue;
    try {
      if (view.status === "setup" && view.layouts_due.includes(view.you)) {
        answered = (await client.act(view, "setup", await arrange?.(view))).seq;
      } else if (view.to_move.includes(view.you)) {
        answered = (await client.move(view, await choose(view))).seq;
      }
    } catch (error) {
      // The game has moved on, as when our time ran out.
      if (!(error instanceof Refused && error.problem.status === 409)) throw error;
    }
  }
  throw new Error("a watch ends only with its game");
}

async function signUp(client: Client, tournament: string, player: string): Promise<void> {
  const { entrants } = await client.tournament(tournament);
  if (entrants.some(({ members }) => members.some((member) => member.player === player))) return;
  await client.routes.POST("/v1/tournaments/{id}/entrants", { ...at(tournament), body: { player } });
}

/** Plays every game of the client's player. If `choose` throws or is wrong, that is logged and the game resigned. */
export async function runBot(client: Client, choose: Chooser, options: BotOptions = {}): Promise<void> {
  const { tournament, accept, arrange } = options;
  const [me, games] = [(await client.me()).id, new Set<string>()];
  if (tournament) await signUp(client, tournament, me);

  async function takeUp(session: string): Promise<void> {
    if (games.has(session)) return;
    games.add(session);
    try {
      await play(client, session, choose, arrange);
    } catch (error) {
      console.error(`game ${session}: resigning:`, error);
      await client
        .session(session)
        .then((view) => client.act(view, "resign"))
        .catch(console.error);
    }
    games.delete(session);
  }

  async function answer(challenge: Schemas["Challenge"]): Promise<void> {
    if (challenge.status !== "open" || challenge.to !== me) return;
    const route = `/v1/challenges/{id}/${accept?.(challenge) ? "accept" : "decline"}` as const;
    // It may have been cancelled meanwhile.
    await client.routes.POST(route, at(challenge.id)).catch((error: unknown) => {
      if (!(error instanceof Refused)) throw error;
    });
  }

  let polledAt = 0;
  type News = Schemas["PlayerState"] | Schemas["PlayerNotice"];
  for await (const message of messages<News>(client, "/v1/players/me", () => client.me())) {
    if ("sessions" in message) {
      message.sessions.forEach(({ id }) => takeUp(id));
      await Promise.all(message.challenges.map(answer));
    } else if (message.type === "start") void takeUp(message.session);
    else if (message.type === "challenge") await answer(message.challenge);
    if (tournament && Date.now() > polledAt + TOURNAMENT_POLL_MS) {
      if ((await client.tournament(tournament)).status === "finished") return;
      polledAt = Date.now();
    }
  }
}

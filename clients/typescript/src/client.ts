// The REST API, with retries.
import createClient, { type Client as Routes } from "openapi-fetch";
import type { components, paths } from "./api.js";

export type Schemas = components["schemas"];
export type View = Schemas["View"];
type GameId = paths["/v1/games/{game}"]["get"]["parameters"]["path"]["game"];

export interface ClientOptions {
  server?: string;
  /** A player's, a seat's or an owner's. */
  token?: string;
  apiKey?: string;
  /** How long a request is repeated while the server is away or busy. Five minutes by default. */
  patienceMs?: number;
}

const PASSING_STATUSES = [408, 429, 502, 503, 504];
/** Longer than the longest poll. */
const TIMEOUT_MS = 90_000;

/** The server refused a request, which changed nothing. */
export class Refused extends Error {
  constructor(readonly problem: Schemas["Problem"]) {
    super(`${problem.code}: ${problem.detail}`);
  }
}

export const sleep = (ms: number): Promise<void> => new Promise((wake) => setTimeout(wake, ms));

async function persist(request: Request, patienceMs: number): Promise<Response> {
  const giveUp = Date.now() + patienceMs;
  // It keeps a repeat from creating anything twice.
  request.headers.set("Idempotency-Key", crypto.getRandomValues(new Uint32Array(4)).join("-"));
  for (let pause = 100; ; pause = Math.min(2 * pause, 1000)) {
    const signal = AbortSignal.any([request.signal, AbortSignal.timeout(TIMEOUT_MS)]);
    const reply = await fetch(request.clone(), { signal }).catch((error: unknown) => {
      if (request.signal.aborted || Date.now() > giveUp) throw error;
    });
    const wait = Number(reply?.headers.get("Retry-After")) * 1000 || pause;
    if (reply?.ok) return reply;
    if (reply && !(PASSING_STATUSES.includes(reply.status) && Date.now() + wait < giveUp)) {
      const isOurs = reply.headers.get("Content-Type") === "application/problem+json";
      throw isOurs ? new Refused(await reply.json()) : new Error(`the server answered ${reply.status}`);
    }
    await reply?.body?.cancel();
    await sleep(wait);
  }
}

/** Any other reply has thrown. */
const data = async <T>(reply: Promise<{ data?: T }>): Promise<T> => (await reply).data as T;
export const at = (id: string) => ({ params: { path: { id } } });

/** One caller. */
export class Client {
  readonly server: string;
  /** Every route, typed from the server's OpenAPI description. A refusal throws `Refused`. */
  readonly routes: Routes<paths>;

  constructor(readonly options: ClientOptions = {}) {
    const { server = "http://127.0.0.1:8080", token, apiKey, patienceMs = 300_000 } = options;
    this.server = server.replace(/\/+$/, "");
    this.routes = createClient<paths>({
      baseUrl: this.server,
      headers: { Authorization: token ? `Bearer ${token}` : undefined, "X-Api-Key": apiKey || undefined },
      fetch: (request) => persist(request, patienceMs),
    });
  }

  withToken(token: string): Client {
    return new Client({ ...this.options, token });
  }

  /** A later server may have games that these types do not list. */
  game(id: string): Promise<Schemas["Game"]> {
    return data(this.routes.GET("/v1/games/{game}", { params: { path: { game: id as GameId } } }));
  }

  createPlayer(name: string): Promise<Schemas["SignedIn"]> {
    return data(this.routes.POST("/v1/players", { body: { name } }));
  }

  me(): Promise<Schemas["Player"]> {
    return data(this.routes.GET("/v1/players/{id}", at("me")));
  }

  createSession(body: Schemas["SessionRequest"]): Promise<Schemas["Created"]> {
    return data(this.routes.POST("/v1/sessions", { body }));
  }

  join(session: string, body: Schemas["JoinRequest"] = {}): Promise<Schemas["Joined"]> {
    return data(this.routes.POST("/v1/sessions/{id}/join", { ...at(session), body }));
  }

  session(session: string): Promise<View> {
    return data(this.routes.GET("/v1/sessions/{id}", at(session)));
  }

  /** Plays in the position that `view` shows, so a repeat cannot play twice. `wait` awaits the AI's reply. */
  move({ id, revision }: View, move: string, wait = false): Promise<View> {
    const params = { path: { id }, query: { wait } };
    return data(this.routes.POST("/v1/sessions/{id}/moves", { params, body: { move, revision } }));
  }

  act({ id, seq }: View, type: Schemas["ActionType"], layout?: string): Promise<View> {
    return data(this.routes.POST("/v1/sessions/{id}/actions", { ...at(id), body: { type, seq, layout } }));
  }

  createTournament(body: Schemas["TournamentRequest"]): Promise<Schemas["CreatedTournament"]> {
    return data(this.routes.POST("/v1/tournaments", { body }));
  }

  startTournament(tournament: string): Promise<Schemas["Tournament"]> {
    return data(this.routes.POST("/v1/tournaments/{id}/start", at(tournament)));
  }

  tournament(tournament: string): Promise<Schemas["Tournament"]> {
    return data(this.routes.GET("/v1/tournaments/{id}", at(tournament)));
  }
}

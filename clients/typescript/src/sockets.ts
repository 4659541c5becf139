// Sockets that connect again whenever they are lost.
import { sleep, type Client, type Schemas, type View } from "./client.js";

type Tick = { type: "tick" };
type Event = Schemas["Event"];

const TICK_MS = 1000;
/** After this many quiet ticks it pings, and after twice as many it takes the connection for dead. */
const SILENT_TICKS = 5;

/** The messages of one connection, with a tick for each quiet second. */
async function* connection<T>(url: string): AsyncGenerator<T | Tick> {
  const socket = new WebSocket(url);
  const inbox: (T | Tick)[] = [];
  let [isOpen, silence, wake] = [true, 0, () => {}];
  socket.onmessage = ({ data }) => {
    inbox.push(JSON.parse(data));
    silence = 0;
    wake();
  };
  socket.onclose = socket.onerror = () => {
    isOpen = false;
    wake();
  };
  try {
    while ((isOpen || inbox.length > 0) && silence < 2 * SILENT_TICKS) {
      if (inbox.length === 0) {
        let timer: number | undefined;
        await new Promise<void>((resolve) => (timer = setTimeout((wake = resolve), TICK_MS)));
        clearTimeout(timer);
      }
      const message = inbox.shift();
      if (!message && ++silence === SILENT_TICKS && socket.readyState === socket.OPEN) socket.send('{"type":"ping"}');
      yield message ?? { type: "tick" };
    }
  } finally {
    socket.close();
  }
}

/** Each connection begins with a `state`. `check` waits for the server to be back, and throws if it would refuse. */
export async function* messages<T>(
  client: Client,
  path: string,
  check: () => Promise<unknown>,
  query: Record<string, string> = {},
): AsyncGenerator<T | Tick> {
  const search = new URLSearchParams({ ...query, token: client.options.token ?? "" });
  for (;;) {
    await check();
    yield* connection<T>(`${client.server.replace(/^http/, "ws")}${path}/ws?${search}`);
    await sleep(200);
  }
}

/** The view after `event`. */
function apply(view: View, event: Event): View {
  const after: View = { ...view, ...Object.fromEntries(Object.entries(event).filter(([name]) => name in view)) };
  const points = Object.entries({ ...view.board, ...event.board });
  after.board = Object.fromEntries(points.filter((point): point is [string, Schemas["Piece"]] => !!point[1]));
  after.moves = [...view.moves, ...(event.move ? [event.move] : [])].slice(0, after.ply);
  if (!after.to_move.some((seat) => seat === view.you)) after.legal_moves = [];
  return after;
}

/** The caller's view now and after each change, to the end. It has `legal_moves` on the caller's turn. */
export async function* watch(client: Client, session: string): AsyncGenerator<View> {
  const [path, check] = [`/v1/sessions/${session}`, () => client.session(session)];
  let view: View | undefined;
  for await (const message of messages<Schemas["SocketState"] | Event>(client, path, check, { legal_moves: "true" })) {
    if ("session" in message) view = message.session;
    else if (view && "seq" in message) view = apply(view, message);
    else continue;
    yield view;
    if (view.result) return;
  }
}

// Plays one game over Qiyuan's socket, against the AI or in an open seat. Needs only Node.js 22.
//
//   node examples/socket-player.js --server http://127.0.0.1:8080 --game connect6
//   node examples/socket-player.js --join SESSION_ID
//
// Put your own thinking in `chooseMove`.

import { parseArgs } from "node:util";

/**
 * @typedef {object} View The fields that this player uses.
 * @property {number} seq
 * @property {number} revision
 * @property {number} ply
 * @property {string} you
 * @property {string} status
 * @property {string[]} layouts_due
 * @property {string[]} to_move
 * @property {string[]} legal_moves
 * @property {{winners: string[], reason: string} | null} result
 */

const RECONNECT_MS = 1000;
const MAX_FAILURES = 30;

const { values: flags } = parseArgs({
  options: {
    server: { type: "string", default: "http://127.0.0.1:8080" },
    game: { type: "string", default: "gomoku" },
    level: { type: "string", default: "2" },
    join: { type: "string" },
  },
});

/** @param {View} view The server lists the legal moves, so a player needs no rules to begin with. */
function chooseMove(view) {
  const moves = view.legal_moves.filter((move) => move !== "pass");
  return moves[Math.floor(Math.random() * moves.length)] ?? "pass";
}

/** @type {(path: string, body?: object) => Promise<any>} A GET, or a POST if there is a body. */
async function call(path, body) {
  const apiKey = process.env.QIYUAN_API_KEY;
  const response = await fetch(new URL(path, flags.server), {
    method: body ? "POST" : "GET",
    headers: apiKey ? { "X-Api-Key": apiKey } : {},
    body: JSON.stringify(body),
  });
  const reply = /** @type {any} */ (await response.json());
  if (!response.ok) fail(`${reply.code}: ${reply.detail}`);
  return reply;
}

/** @type {(why: string) => never} */
function fail(why) {
  console.error(why);
  process.exit(1);
}

/** @returns {Promise<{id: string, token: string}>} */
async function takeSeat() {
  const name = "Socket player";
  if (flags.join) return call(`/v1/sessions/${flags.join}/join`, { name });
  const [me, ...others] = /** @type {string[]} */ ((await call(`/v1/games/${flags.game}`)).seats);
  const opponents = others.map((seat) => [seat, { type: "ai", level: Number(flags.level) }]);
  const seats = { [me]: { type: "human", name }, ...Object.fromEntries(opponents) };
  const { id, tokens } = await call("/v1/sessions", { game: flags.game, seats });
  return { id, token: tokens[me] };
}

/** @type {(view: View) => object | undefined} The command that this view calls for, if any. */
function decide(view) {
  // Junqi only. With no layout of ours, the server picks a good one.
  if (view.status === "setup" && view.layouts_due.includes(view.you)) return { type: "setup" };
  if (view.to_move.includes(view.you)) return { type: "move", move: chooseMove(view), revision: view.revision };
}

/**
 * Each connection starts with a fresh `state`, so a lost one costs nothing.
 * @param {URL} url
 * @param {number} failures Connections lost since the server last accepted a command.
 */
function play(url, failures = 0) {
  const socket = new WebSocket(url);
  /** @type {View | undefined} */
  let view;
  let isAwaitingAnswer = false;
  let answeredSeq = 0;

  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.type === "error") {
      // Perhaps overtaken by a timeout, or over the rate limit: look again in a moment.
      console.error(`${message.code}: ${message.detail}`);
      return socket.close();
    }
    if (message.type === "ack") [isAwaitingAnswer, answeredSeq, failures] = [false, message.seq, 0];
    // An event carries the fields that it changed. To keep `board` too, apply it as a patch.
    else view = message.type === "state" ? message.session : { ...view, ...message };

    if (view?.result) {
      console.log(
        `${view.result.winners.join(" and ") || "nobody"} won after ${view.ply} moves: ${view.result.reason}`,
      );
      socket.onmessage = socket.onclose = socket.onerror = null;
      return socket.close();
    }
    // One command at a time, and only once the view shows what the last one did.
    const command = view && !isAwaitingAnswer && view.seq >= answeredSeq && decide(view);
    if (!command) return;
    isAwaitingAnswer = true;
    socket.send(JSON.stringify(command));
  };
  socket.onclose = socket.onerror = () => {
    socket.onmessage = socket.onclose = socket.onerror = null;
    if (failures >= MAX_FAILURES) fail("giving up: the session is gone, or refuses our commands");
    setTimeout(play, RECONNECT_MS, url, failures + 1);
  };
}

const { id, token } = await takeSeat();
console.log(`watch at ${new URL(`/#/replay/${id}`, flags.server)}`);
play(new URL(`/v1/sessions/${id}/ws?token=${token}&legal_moves=true`, flags.server.replace(/^http/, "ws")));

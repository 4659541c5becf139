// Plays one game, against the AI or in an open seat, and follows it over the socket. Put your own thinking in `chooseMove`.
//
//   node examples/socket-player.js --server http://127.0.0.1:8080 --game connect6
//   node examples/socket-player.js --join SESSION_ID

import { parseArgs } from "node:util";
import { Client, play, Refused } from "qiyuan";

const { values: flags } = parseArgs({
  options: {
    server: { type: "string" },
    game: { type: "string", default: "gomoku" },
    level: { type: "string", default: "2" },
    join: { type: "string" },
  },
});
const client = new Client({ server: flags.server, apiKey: process.env.QIYUAN_API_KEY });

/** @param {import("qiyuan").View} view The server lists the legal moves, so a player needs no rules to begin with. */
function chooseMove(view) {
  const moves = view.legal_moves.filter((move) => move !== "pass");
  return moves[Math.floor(Math.random() * moves.length)] ?? "pass";
}

/** @returns {Promise<{id: string, token: string}>} */
async function takeSeat() {
  const name = "Socket player";
  if (flags.join) return client.join(flags.join, { name });
  const [me, ...others] = (await client.game(flags.game)).seats;
  const opponents = others.map((seat) => [seat, { type: "ai", level: Number(flags.level) }]);
  const seats = { [me]: { type: "human", name }, ...Object.fromEntries(opponents) };
  const { id, tokens } = await client.createSession({ game: flags.game, seats });
  return { id, token: tokens[me] };
}

try {
  const { id, token } = await takeSeat();
  console.log(`watch at ${client.server}/#/replay/${id}`);
  const { result, ply } = await play(client.withToken(token), id, chooseMove);
  console.log(`${result?.winners.join(" and ") || "nobody"} won after ${ply} moves: ${result?.reason}`);
} catch (error) {
  if (!(error instanceof Refused)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}

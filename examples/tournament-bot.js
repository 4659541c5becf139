// Plays a whole tournament: QIYUAN_SERVER=… QIYUAN_TOKEN=… node tournament-bot.js TOURNAMENT_ID

import { Client, runBot } from "qiyuan";

/** @param {import("qiyuan").View} view */
function choose(view) {
  return view.legal_moves[Math.floor(Math.random() * view.legal_moves.length)];
}

const client = new Client({ server: process.env.QIYUAN_SERVER, token: process.env.QIYUAN_TOKEN });
await runBot(client, choose, { tournament: process.argv[2] });

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { after, before, test } from "node:test";
import { promisify } from "node:util";
import { startServer } from "../web/server.js";

const API_KEY = "example-key";
// Node.js 20 has its WebSocket behind a flag.
const nodeFlags = "WebSocket" in globalThis ? [] : ["--experimental-websocket"];
const EXAMPLES = {
  "the REST bot": ["python3", "examples/rest_bot.py"],
  "the socket player": [process.execPath, ...nodeFlags, "examples/socket-player.js"],
};
let server;

before(async () => (server = await startServer()));
after(() => server.stop());

function run([program, ...script], flags, { url = server.url, key = "" } = {}) {
  const env = { ...process.env, QIYUAN_API_KEY: key };
  return promisify(execFile)(program, [...script, "--server", url, ...flags], { env, timeout: 120000 });
}

/** Checks what a player printed against the server's own account of the game. */
async function assertPlayedOut({ stdout }, host = server) {
  const [link, outcome] = stdout.trim().split("\n");
  const { status, ply, result } = await host.api(`/sessions/${link.split("/").at(-1)}`);
  assert.equal(status, "finished");
  assert.ok(ply >= 3);
  assert.equal(outcome, `${result.winners.join(" and ") || "nobody"} won after ${ply} moves: ${result.reason}`);
}

for (const [name, command] of Object.entries(EXAMPLES)) {
  for (const game of ["xiangqi", "gomoku", "connect6", "morris", "junqi"]) {
    test(`${name} plays ${game} to the end`, async () => {
      await assertPlayedOut(await run(command, ["--game", game, "--level", "1"]));
    });
  }

  test(`${name} reports a refusal, and sends the API key when it has one`, async (t) => {
    const guarded = await startServer({ flags: ["--api-key", API_KEY] });
    t.after(() => guarded.stop());
    await assert.rejects(run(command, [], { url: guarded.url }), { code: 1, stderr: /unauthorized: / });
    await assertPlayedOut(await run(command, ["--level", "1"], { url: guarded.url, key: API_KEY }), guarded);
  });
}

test("two socket players join a session and play each other", async () => {
  const seats = { black: { type: "open" }, white: { type: "open" } };
  const { id } = await server.api("/sessions", { game: "connect6", variant: "mini", seats });
  const join = () => run(EXAMPLES["the socket player"], ["--join", id]);
  for (const output of await Promise.all([join(), join()])) await assertPlayedOut(output);
});

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { startServer } from "../web/server.js";

const API_KEY = "example-key";
const EXAMPLES = {
  "the REST bot": ["python3", "examples/rest_bot.py"],
  "the socket player": [process.execPath, "examples/socket-player.js"],
};
const BOTS = [
  ["python3", "examples/tournament_bot.py"],
  [process.execPath, "examples/tournament-bot.js"],
];
let server;

before(async () => (server = await startServer()));
after(() => server.stop());

function run([program, ...script], flags, { url = server.url, key = "" } = {}) {
  const env = { ...process.env, QIYUAN_API_KEY: key, QIYUAN_TOKEN: "" };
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

test("the two tournament bots sign up and play a match to its end, though the server is killed", async (t) => {
  const folder = await mkdtemp(`${tmpdir()}/qiyuan-`);
  const database = `sqlite:${folder}/test.db`;
  let host = await startServer({ database });
  t.after(() => host.stop().then(() => rm(folder, { recursive: true })));
  const terms = { game: "connect6", variant: "mini", clock: { move_ms: 60000 }, games_per_pairing: 6 };
  const { id, owner_token } = await host.api("/tournaments", { ...terms, format: "round_robin", sign_up: true });
  const bots = BOTS.map(async ([program, ...script]) => {
    const { token } = await host.api("/players", { name: program });
    const env = { ...process.env, QIYUAN_SERVER: host.url, QIYUAN_TOKEN: token };
    return promisify(execFile)(program, [...script, id], { env, timeout: 120000 });
  });
  const until = async (isIt) => {
    while (!isIt(await host.api(`/tournaments/${id}`))) await sleep(20);
  };

  await until(({ entrants }) => entrants.length === 2);
  await host.api(`/tournaments/${id}/start`, {}, owner_token);
  await until(({ games }) => games[1].session);
  await host.stop();
  host = await startServer({ database, listen: new URL(host.url).host });
  await Promise.all(bots);
  const { games, standings } = await host.api(`/tournaments/${id}`);
  assert.ok(
    games.every(({ reason }) => ["six", "overline", "full_board"].includes(reason)),
    JSON.stringify(games),
  );
  assert.equal(standings[0].points + standings[1].points, 6);
});

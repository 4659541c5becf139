// What the two packages do that the examples do not show. The TypeScript one is imported, and the Python one is run.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { after, before, test } from "node:test";
import { promisify } from "node:util";
import { Client, runBot, watch } from "qiyuan";
import { startServer } from "../web/server.js";

let server, anyone;

before(async () => {
  server = await startServer();
  anyone = new Client({ server: server.url });
});
after(() => server.stop());

const python = (token, code) =>
  promisify(execFile)("python3", ["-c", `from qiyuan import *\n${code}`], {
    env: { ...process.env, QIYUAN_SERVER: server.url, QIYUAN_TOKEN: token },
  });

test("a watched view is the server's own, through a capture and an undo", async (t) => {
  const seats = { red: { type: "human" }, black: { type: "human" } };
  const { id, tokens } = await anyone.createSession({ game: "xiangqi", seats });
  const [red, black] = [tokens.red, tokens.black].map((token) => anyone.withToken(token));
  const steps = [
    (view) => red.move(view, "h2h9"),
    (view) => black.move(view, "i9h9"),
    (view) => red.move(view, "b2b9"),
    (view) => red.act(view, "request_undo"),
    (view) => black.act(view, "accept_undo"),
    (view) => black.act(view, "resign"),
  ];
  const code = `import json\nfor view in watch(Client(), "${id}"): print(json.dumps(view), flush=True)`;
  const watcher = python(tokens.red, code);
  t.after(() => watcher.child.kill());
  await new Promise((resolve) => watcher.child.stdout.once("data", resolve));
  const [truths, comparable] = [[], (view) => ({ ...view, connected: null })];
  for await (const view of watch(red, id)) {
    const truth = await red.session(id);
    truths.push(comparable({ ...truth, legal_moves: truth.to_move[0] === "red" ? truth.legal_moves : [] }));
    assert.deepEqual(comparable(view), truths.at(-1));
    await steps.shift()?.(view);
  }
  const printed = (await watcher).stdout.trim().split("\n");
  assert.equal(truths.length, 7);
  assert.deepEqual(printed.map((line) => JSON.parse(line)).map(comparable), truths);
});

const BOTS = {
  TypeScript: (token) => runBot(anyone.withToken(token), () => "nowhere", { accept: ({ game }) => game === "gomoku" }),
  Python: (token) => python(token, `run_bot(Client(), lambda _: "nowhere", accept=lambda it: it["game"] == "gomoku")`),
};

for (const [language, start] of Object.entries(BOTS)) {
  test(`a ${language} bot picks its challenges, resigns after an illegal move, and stops once signed out`, async (t) => {
    t.mock.method(console, "error", () => {});
    const [ann, me] = await Promise.all(["Ann", "Bot"].map((name) => anyone.createPlayer(name)));
    const stopped = assert.rejects(start(me.token), /unauthorized: the player's token is unknown/);
    const challenge = async (game) => {
      const { id } = await server.api("/challenges", { to: me.id, game, seat: "black" }, ann.token);
      return server.api(`/challenges/${id}?wait_ms=60000`, undefined, ann.token);
    };
    assert.equal((await challenge("morris")).status, "declined");
    const [{ session }, client] = [await challenge("gomoku"), anyone.withToken(ann.token)];
    await client.move(await client.session(session), "h8");
    for await (const { result } of watch(client, session)) {
      if (result) assert.deepEqual(result, { winners: ["black"], reason: "resignation" });
    }
    await anyone.withToken(me.token).routes.DELETE("/v1/players/{id}", { params: { path: { id: "me" } } });
    await stopped;
  });
}

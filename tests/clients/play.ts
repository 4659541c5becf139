// Plays a clocked game and uploads its record, through types generated from openapi.yaml.
import assert from "node:assert/strict";
import createClient from "openapi-fetch";
import type { components, paths } from "../../target/clients/api.js";

const client = createClient<paths>({ baseUrl: process.argv[2] });

function ok<T>({ data, error }: { data?: T; error?: unknown }): T {
  assert.ok(data !== undefined, JSON.stringify(error));
  return data;
}

const created = ok(
  await client.POST("/v1/sessions", {
    body: {
      game: "gomoku",
      seats: { black: { type: "human" }, white: { type: "ai", level: 2 } },
      clock: { initial_ms: 600_000, increment_ms: 1_000 },
    },
  }),
);
const path = { id: created.id };
const play = (move: string, revision: number) =>
  client.POST("/v1/sessions/{id}/moves", {
    params: { path, query: { wait: true } },
    headers: { Authorization: `Bearer ${created.tokens.black}` },
    body: { move, revision },
  });

let view: components["schemas"]["View"] = created;
assert.equal((await play("nowhere", view.revision)).error?.code, "unreadable_move");
while (view.status === "playing") {
  view = ok(await play(view.legal_moves[(view.ply * 37) % view.legal_moves.length], view.revision));
  assert.ok(view.clock?.initial_ms === 600_000 && view.clock.remaining_ms.black > 0);
}
assert.ok(view.result && view.ply >= 9);

const { events } = ok(await client.GET("/v1/sessions/{id}/events", { params: { path } }));
assert.equal(events.filter((event) => event.type === "move").length, view.ply);

const file = ok(
  await client.GET("/v1/sessions/{id}/record", { params: { path, query: { format: "sgf" } }, parseAs: "text" }),
);
const { records } = ok(
  await client.POST("/v1/games/{game}/records", {
    params: { path: { game: "gomoku" } },
    headers: { "Content-Type": "application/octet-stream" },
    body: file,
    bodySerializer: (text) => text,
  }),
);
assert.ok("setup" in records[0]);
assert.deepEqual(records[0].setup.moves, view.moves);
console.log(`TypeScript: played ${view.ply} moves, and read their record back`);

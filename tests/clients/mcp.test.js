import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { startServer } from "../web/server.js";

const ERAS = { "2025-11-25": "legacy", "2026-07-28": "auto" };
let server;

before(async () => (server = await startServer({ flags: ["--api-key", "secret"] })));
after(() => server.stop());

for (const [version, mode] of Object.entries(ERAS)) {
  test(`the official client plays and reviews a game in the protocol of ${version}`, async (t) => {
    const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
    const requestInit = { headers: { "X-Api-Key": "secret" } };
    await client.connect(new StreamableHTTPClientTransport(new URL("/mcp", server.url), { requestInit }));
    t.after(() => client.close());
    assert.equal(client.getNegotiatedProtocolVersion(), version);
    const { tools } = await client.listTools();
    assert.equal(tools.length, 7);
    for (const { name, description, inputSchema } of tools) {
      assert.ok(description.length > 50 && !JSON.stringify(inputSchema).includes("$ref"), name);
    }
    const call = async (name, args) => {
      const { content, isError } = await client.callTool({ name, arguments: args });
      return { text: content[0].text, isError };
    };

    let { text } = await call("start_game", { game: "gomoku", level: 3 });
    const [session, token] = [/^session: (.*)/m, /^token: (.*)/m].map((line) => text.match(line)[1]);
    const refusal = await call("play_move", { session, token, move: "t20" });
    assert.ok(refusal.isError && refusal.text.startsWith("illegal_move: t20"), refusal.text);
    for (let turn; (turn = text.match(/Legal moves: (\S+)/));) {
      ({ text } = await call("play_move", { session, token, move: turn[1] }));
    }
    assert.equal((await server.api(`/sessions/${session}`)).result.reason, "five");
    assert.match((await call("review_game", { session })).text, /by black: a\d+, blunder .* better was/);
  });
}

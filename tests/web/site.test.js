import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { test } from "node:test";
import { FAILED_REQUESTS, useBrowser } from "./browser.js";
import { startServer } from "./server.js";

const site = useBrowser();

/** A server that the test can kill and start again at the same address. */
async function restartableServer(t, database) {
  let server = await startServer({ database });
  t.after(() => server.stop());
  const { url } = server;
  return {
    url,
    kill: () => server.stop(),
    restart: async () => (server = await startServer({ database, listen: new URL(url).host })),
  };
}

test("a game resumes after a reload and a crash, with the move made meanwhile", async (t) => {
  const folder = await mkdtemp(join(tmpdir(), "qiyuan-"));
  const server = await restartableServer(t, `sqlite:${join(folder, "games.db")}`);
  t.after(() => rm(folder, { recursive: true }));
  const ann = await site.visit(t, { url: server.url, expectedErrors: FAILED_REQUESTS });
  await ann.start("xiangqi");
  await ann.play("h2", "e2");
  await ann.page.reload();
  await ann.seesMoves(2);
  await ann.seesHeadline("Your move");

  await server.kill();
  await ann.seesHeadline("Reconnecting");
  await ann.pick("a0", "a1");
  await server.restart();
  await ann.seesMoves(4);
  await ann.seesHeadline("Your move");
  assert.equal((await ann.moves())[2], "a0a1");
});

test("a session that did not survive a restart says so", async (t) => {
  const server = await restartableServer(t, "memory");
  const ann = await site.visit(t, { url: server.url, expectedErrors: FAILED_REQUESTS });
  await ann.start("morris");
  await server.kill();
  await server.restart();
  await ann.sees(".failure", /session/);
  assert.equal(await ann.page.locator(".board").count(), 0);
});

test("a server with an API key asks for it once", async (t) => {
  const server = await startServer({ flags: ["--api-key", "open-sesame"] });
  t.after(() => server.stop());
  const ann = await site.visit(t, { url: server.url, expectedErrors: FAILED_REQUESTS });
  await ann.page.getByLabel("API key", { exact: true }).fill("open-sesame");
  await ann.press("Continue");
  await ann.press("Start");
  await ann.seesHeadline("Your move");
  await ann.follow("Play");
  await ann.start("morris");
  assert.equal(await ann.page.getByRole("dialog").count(), 0);
});

test("the language follows the browser until the user changes it", async (t) => {
  const mei = await site.visit(t, { locale: "zh-CN", expectedErrors: /422/ });
  await mei.press("开始");
  await mei.seesHeadline("轮到你走");
  assert.equal(await mei.page.locator("html").getAttribute("lang"), "zh-Hans");
  await mei.pick("b0", "d1");
  await mei.seesNotice("蹩马腿");
  await mei.pick("h2", "e2");
  await mei.sees(".moves li", "炮二平五");
  await mei.press("菜单");
  await mei.press("English");
  await mei.seesHeadline("Your move");
  await mei.page.goto(`${site.server.url}/#/study/xiangqi/${encodeURIComponent('{"setup":{"position":"9/9"}}')}`);
  await mei.sees(".failure", "10 ranks");
});

test("a damaged link gets a message, not a blank page", async (t) => {
  const ann = await site.visit(t, { url: `${site.server.url}/#/study/xiangqi/%7B%22set` });
  assert.match(await ann.page.locator(".failure").textContent(), /Check the link/);
  await ann.open("nowhere");
  await ann.sees(".failure", "no page at this address");
});

/** Serves the site under /games/ and nowhere else. */
async function proxyUnderPath(t) {
  const { hostname: host, port } = new URL(site.server.url);
  const inner = ({ url }) => (url.startsWith("/games/") ? url.slice("/games".length) : "/nowhere");
  const proxy = createServer((outer, reply) => {
    const { method, headers } = outer;
    const relay = (answer) => answer.pipe(reply.writeHead(answer.statusCode, answer.headers));
    outer.pipe(request({ host, port, path: inner(outer), method, headers }, relay));
  });
  proxy.on("upgrade", (outer, socket) => {
    const headers = Object.entries(outer.headers).map(([name, value]) => `${name}: ${value}\r\n`);
    const upstream = connect(port, host);
    upstream.write(`GET ${inner(outer)} HTTP/1.1\r\n${headers.join("")}\r\n`);
    pipeline(socket, upstream, socket, () => {});
  });
  await once(proxy.listen(0, host), "listening");
  t.after(() => proxy.close());
  return `http://${host}:${proxy.address().port}/games/`;
}

test("everything works under a proxy's path", async (t) => {
  const url = await proxyUnderPath(t);
  const ann = await site.visit(t, { url });
  await ann.start("gomoku", { mode: "Play a friend" });
  const bo = await site.visit(t, { url: await ann.page.getByLabel("Send this link").inputValue() });
  await bo.press("Join as White");
  await ann.play("h8");
  await ann.page.goto(`${url}docs`);
  await ann.page.getByText("Is the process alive?").click();
  await ann.press("Try it out");
  await ann.press("Execute");
  await ann.sees(".request-url", `${url}healthz`);
  await ann.page.getByText("Describe a game").click();
  await ann.press("Try it out");
  await ann.page.getByRole("button", { name: "Execute" }).first().click();
  await ann.sees(".live-responses-table", "Xiangqi");
  assert.match(await ann.page.title(), /Qiyuan/);
  await ann.page.getByRole("link", { name: "← Qiyuan" }).click();
  await ann.sees(".lobby");
});

test("the first load is under 200 KB", async (t) => {
  const ann = await site.visit(t);
  await ann.sees(".daily");
  const sizes = await ann.page.evaluate(() => performance.getEntries().map((entry) => entry.transferSize ?? 0));
  const total = sizes.reduce((sum, size) => sum + size);
  t.diagnostic(`${total} bytes`);
  assert.ok(total > 50000 && total < 200000, `${total} bytes`);
});

test("a seat that an earlier release stored is listed and can be played", async (t) => {
  const { id, tokens } = await site.server.api("/sessions", { game: "gomoku" });
  const ann = await site.visit(t);
  const seats = JSON.stringify({ [id]: { token: tokens.black, game: "gomoku", since: 1 } });
  await ann.page.evaluate((text) => localStorage.setItem("qiyuan.seats", text), seats);
  await ann.page.reload();
  await ann.page.locator(".my-games a", { hasText: "Your move" }).click();
  await ann.play("h8");
});

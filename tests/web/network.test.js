import assert from "node:assert/strict";
import { test } from "node:test";
import { FAILED_REQUESTS, useBrowser } from "./browser.js";
import { startRelay } from "./relay.js";

const site = useBrowser();

async function visitThroughRelay(t, { path = "", ...options } = {}) {
  const relay = await startRelay(t, site.server.url);
  const visitor = await site.visit(t, { url: `${relay.url}/${path}`, expectedErrors: FAILED_REQUESTS, ...options });
  return [relay, visitor];
}

async function gamesOf(visitor) {
  const { token } = await visitor.page.evaluate(() => JSON.parse(localStorage["qiyuan.account"]));
  return (await site.server.api("/players/me/sessions", undefined, token)).sessions;
}

test("play and requests go on after every open connection dies in silence", async (t) => {
  const [relay, mei] = await visitThroughRelay(t, { locale: "zh-CN" });
  await mei.press("开始");
  await mei.seesHeadline("轮到你走");
  relay.kill();
  const started = performance.now();
  await mei.pick("h2", "e2");
  await mei.sees(".mark.pending[data-at=e2]");
  await mei.pick("b0", "c2");
  await mei.seesMoves(2);
  t.diagnostic(`the move and its reply took ${Math.round(performance.now() - started)} ms`);
  assert.equal((await mei.moves())[0], "炮二平五");
  await mei.press("提示");
  await mei.sees(".mark.arrow");
  assert.equal((await mei.moves()).length, 2);
  assert.equal(await mei.page.locator(".notice").textContent(), "");
});

test("a lost reply makes no second game, seat or undo", async (t) => {
  const [relay, ann] = await visitThroughRelay(t);
  relay.loseReplyTo = /^POST \/v1\/sessions /;
  await ann.start("gomoku");
  assert.equal((await gamesOf(ann)).length, 1);
  for (const [index, point] of ["a1", "o15"].entries()) {
    await ann.play(point);
    await ann.seesMoves(2 * index + 2);
  }
  relay.loseReplyTo = /request_undo/;
  await ann.press("Undo");
  await ann.seesNo('.moves [data-ply="3"]');
  await ann.seesNo("button[aria-busy]");
  assert.equal((await site.server.api(`/sessions/${ann.sessionId}`)).ply, 2);

  const open = { type: "open" };
  const { id } = await site.server.api("/sessions", { game: "gomoku", seats: { black: open, white: open } });
  await ann.open(`play/${id}`);
  relay.loseReplyTo = /^POST \S+\/join/;
  await ann.press("Join as White");
  await ann.sees("[data-seat=white]", "you");
  assert.equal(relay.loseReplyTo, undefined);
  assert.equal((await site.server.api(`/sessions/${id}`)).seats.black.type, "open");
});

test("at a 300 ms round trip, two quick stones and a quick undo all count", async (t) => {
  const [relay, ann] = await visitThroughRelay(t);
  await ann.start("connect6", { "Your side": "white" });
  await ann.seesHeadline("Your move");
  relay.delayMs = 150;
  const clickAll = (...selectors) =>
    ann.page.evaluate(async (all) => {
      for (const selector of all) {
        globalThis.document.querySelector(selector).dispatchEvent(new globalThis.MouseEvent("click"));
        await new Promise((resolve) => setTimeout(resolve, 20));
      }
    }, selectors);
  await clickAll("[data-point=a1]", "[data-point=s19]");
  await ann.seesMoves(5);
  assert.deepEqual((await ann.moves()).slice(1, 3), ["a1", "s19"]);
  await ann.seesHeadline("Your move");
  await clickAll("[data-point=a19]", "[data-point=s1]", ".actions button");
  await ann.seesNotice("took back");
  assert.equal((await ann.moves()).length, 5);
});

test("a double click does a thing once", async (t) => {
  const ann = await site.visit(t);
  const twice = (name) => ann.page.getByRole("button", { name, exact: true }).dblclick({ delay: 60 });
  await ann.chooseGame("gomoku");
  await twice("Start");
  for (const [index, point] of ["a1", "o15"].entries()) {
    await ann.play(point);
    await ann.seesMoves(2 * index + 2);
  }
  await twice("Undo");
  await ann.play("a15");
  assert.deepEqual((await gamesOf(ann)).length, 1);
  assert.deepEqual(
    (await ann.moves()).filter((_, ply) => ply % 2 === 0),
    ["a1", "a15"],
  );
});

test("a page, a step and a hint wait for the network, and a 503, by themselves", async (t) => {
  const { id } = await site.server.api("/sessions", { game: "gomoku", moves: "h8 h9 i8 i9" });
  const [relay, ann] = await visitThroughRelay(t);
  await ann.sees(".daily");
  const cut = () => ((relay.isDown = true), relay.close());
  cut();
  await ann.open(`play/${id}`);
  await ann.sees(".offline", "Reconnecting");
  relay.isDown = false;
  await ann.seesMoves(4);

  cut();
  await ann.press("Previous move");
  await ann.sees(".offline", "Reconnecting");
  await ann.press("Previous move");
  relay.isDown = false;
  await ann.seesNo(".piece[data-at=i9]");
  await ann.seesHeadline("Move 3 of 4");

  await ann.page.route("**/analysis", (route) => route.fulfill({ status: 503, body: "busy" }), { times: 1 });
  await ann.press("Hint");
  await ann.sees(".mark.hint");
});

test("changing the device's clock leaves the game's alone", async (t) => {
  const ann = await site.visit(t);
  await ann.start("gomoku", { Clock: "rapid" });
  await ann.play("h8");
  await ann.seesHeadline("Your move");
  await ann.page.evaluate(() => {
    const { now } = Date;
    Date.now = () => now() + 300000;
  });
  const clock = ann.page.locator("[data-seat=black] .clock");
  await clock.filter({ hasNotText: await clock.textContent() }).waitFor();
  assert.match(await clock.textContent(), /^(10|9):/);
});

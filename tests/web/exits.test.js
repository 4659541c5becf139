import assert from "node:assert/strict";
import { test } from "node:test";
import { useBrowser } from "./browser.js";

const site = useBrowser();
const linkTo = ({ id }) => `${site.server.url}/#/play/${id}`;

test("a clocked game between friends counts down to the first move, and can be aborted", async (t) => {
  const ann = await site.visit(t);
  await ann.start("gomoku", { mode: "Play a friend", Clock: "blitz" });
  const mei = await site.visit(t, { url: ann.page.url(), locale: "zh-CN" });
  await mei.press("加入白方");
  await ann.sees(".note", /Make your first move within [01]:\d\d/);
  await mei.sees(".note", "黑方须在");
  await ann.play("h8");
  await mei.press("中止对局");
  await mei.seesHeadline("对局已中止");
  await ann.seesHeadline("Game aborted");
});

test("a player sees the opponent leave, and claims the game", async (t) => {
  const seats = { black: { type: "open" }, white: { type: "open" } };
  const session = await site.server.api("/sessions", {
    game: "gomoku",
    seats,
    clock: { initial_ms: 600000, absence_ms: 2000 },
  });
  const [ann, bo] = [await site.visit(t, { url: linkTo(session) }), await site.visit(t, { url: linkTo(session) })];
  await ann.press("Join as Black");
  await bo.press("Join as White");
  await ann.play("h8");
  await bo.play("h9");
  await ann.play("h10");
  await bo.page.close();
  await ann.sees("[data-seat=white]", "offline");
  await ann.press("Claim the game");
  await ann.seesHeadline("You win · the opponent left");
});

test("joining twice takes one seat, which can be given up", async (t) => {
  const open = { type: "open" };
  const seats = { south: { type: "human" }, east: open, north: open, west: open };
  await site.server.api("/sessions", { game: "junqi", seats, public: true });
  const bo = await site.visit(t);
  await bo.page.getByRole("button", { name: "Join", exact: true }).dblclick();
  await bo.sees("[data-seat=east]", "you");
  const path = `/sessions/${bo.sessionId}`;
  const kinds = async () => Object.values((await site.server.api(path)).seats).map(({ type }) => type);
  assert.deepEqual(await kinds(), ["human", "human", "open", "open"]);
  await bo.press("Leave the table");
  await bo.sees(".lobby");
  assert.deepEqual(await kinds(), ["human", "open", "open", "open"]);
});

test("a clocked Junqi set-up shows its deadline", async (t) => {
  const ann = await site.visit(t);
  await ann.start("junqi", { Clock: "blitz" });
  await ann.sees(".note", /In [12]:\d\d, each army/);
});

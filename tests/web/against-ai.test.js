import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, useBrowser } from "./browser.js";

const site = useBrowser();

test("Xiangqi: targets, a refusal, a reply, Chinese notation and undo", async (t) => {
  const ann = await site.visit(t);
  await ann.start("xiangqi", { Clock: "rapid" });
  await ann.pick("b0");
  assert.deepEqual(await ann.points(".target"), ["a2", "c2"]);
  await ann.pick("d1");
  await ann.seesNotice("blocked at c0");
  await ann.play("h2", "e2");
  await ann.seesMoves(2);
  await ann.sees("[data-seat=red] .clock.running");
  assert.equal(await ann.face("e2"), "炮");
  assert.equal((await ann.points(".mark.last")).length, 1);
  await ann.page.getByLabel("Notation").selectOption("chinese");
  await ann.sees(".moves li", "炮二平五");
  await ann.press("Undo");
  await ann.seesNo(".moves li");
  assert.equal(await ann.face("h2"), "炮");
});

test("Xiangqi: Black sits at the bottom, and a rematch changes sides", async (t) => {
  const ann = await site.visit(t);
  await ann.start("xiangqi", { "Your side": "black" });
  await ann.seesHeadline("Your move");
  assert.ok((await ann.box("e9")).y > (await ann.box("e0")).y);
  await ann.resign();
  await ann.seesHeadline("Red wins · resignation");
  await ann.press("Rematch");
  await ann.sees("[data-seat=red]", "you");
  assert.ok((await ann.box("e9")).y < (await ann.box("e0")).y);
});

test("Gomoku: by keyboard, with a hint, the evaluation and the heat map", async (t) => {
  const ann = await site.visit(t);
  await ann.start("gomoku");
  await ann.page.locator(".board").focus();
  for (const key of ["ArrowUp", "ArrowRight", "Enter"]) await ann.page.keyboard.press(key);
  await ann.seesMoves(2);
  assert.equal((await ann.moves())[0], "i9");
  await ann.press("Hint");
  await ann.sees(".mark.hint");
  await ann.page.getByLabel("Evaluation").check();
  await ann.sees(".gauge output", /(Black|White) \+[01]\.\d\d/);
  await ann.page.getByLabel("Heat map").check();
  await ann.sees(".mark.heat");
  assert.ok(!(await ann.points(".heat")).includes("i9"));
  const [hinted] = await ann.points(".hint");
  await ann.play(hinted);
  assert.equal((await ann.moves())[2], hinted);
});

test("Connect6: on a phone, a stone takes a second tap", async (t) => {
  const ann = await site.visit(t, PHONE);
  await ann.start("connect6");
  await ann.pick("c3", "j10");
  await ann.seesHeadline("Tap again");
  assert.deepEqual(await ann.points(".ghost"), ["j10"]);
  await ann.pick("j10");
  await ann.seesHeadline("Your move · 2 stones");
  assert.deepEqual(await ann.points(".piece.seat-black"), ["j10"]);
  assert.equal((await ann.points(".piece.seat-white")).length, 2);
  assert.equal(await ann.page.locator("html").evaluate((root) => root.scrollWidth), PHONE.viewport.width);
});

test("Morris: placing a man empties the hand", async (t) => {
  const ann = await site.visit(t);
  await ann.start("morris");
  await ann.play("d2");
  await ann.seesMoves(2);
  assert.equal(await ann.page.getByRole("img", { name: "8 in hand" }).count(), 2);
});

test("watching the AI starts from the first move, and can skip ahead", async (t) => {
  const ann = await site.visit(t);
  await ann.start("xiangqi", { mode: "Watch the AI" });
  await ann.sees(".thinking");
  await ann.seesMoves(1);
  const session = `/sessions/${ann.sessionId}`;
  let view = await site.server.api(session);
  while (view.status !== "finished") {
    await site.server.api(`${session}/events?after=${view.seq}&wait_ms=5000`);
    view = await site.server.api(session);
  }
  // A short game may play itself out on screen first.
  const skip = ann.page.getByRole("button", { name: "Skip to the present" });
  const final = ann.page.locator(".standing.final");
  while (!(await final.isVisible())) {
    await skip.or(final).first().waitFor();
    await skip.evaluateAll((buttons) => buttons[0]?.click());
  }
  assert.deepEqual(await ann.moves(), view.moves);
});

test("a piece can be dragged, and Undo waits for one's own first move", async (t) => {
  const ann = await site.visit(t);
  await ann.start("xiangqi", { "Your side": "black", Level: "0" });
  await ann.seesHeadline("Your move");
  assert.ok(await ann.page.getByRole("button", { name: "Undo" }).isDisabled());
  await ann.drag("a9", "a8");
  await ann.seesMoves(2);
  assert.equal((await ann.moves())[1], "a9a8");
  await ann.press("Undo");
  await ann.seesNo('.moves [data-ply="2"]');
});

test("the end of the game comes into view, and a dialog does not outlive its page", async (t) => {
  const ann = await site.visit(t);
  await ann.start("gomoku");
  await ann.play("h8");
  await ann.press("Resign");
  await ann.page.goBack();
  await ann.seesNo("dialog");
  await ann.page.goForward();
  await ann.seesMoves(2);
  await ann.page.keyboard.press("ArrowLeft");
  await ann.seesHeadline("Move 1 of 2");
  await ann.resign();
  await ann.seesHeadline("White wins");
});

test("Connect6 marks both stones of a turn, and a hint is in the list's notation", async (t) => {
  const ann = await site.visit(t);
  await ann.start("connect6");
  await ann.play("j10");
  await ann.seesMoves(3);
  assert.deepEqual(await ann.points(".last"), await ann.points(".piece.seat-white"));
  const mei = await site.visit(t, { locale: "zh-CN" });
  await mei.press("开始");
  await mei.press("提示");
  await mei.sees(".note", /建议：.[一二三四五六七八九][进平退]/);
});

test("a game is reviewed, and a mistake is tried again", async (t) => {
  const seats = { black: { type: "human", name: "Ann" }, white: { type: "human", name: "Bo" } };
  const { id } = await site.server.api("/sessions", { game: "gomoku", seats, moves: "h1 h8 i1 i9 j1 a1 g1 f1 k1" });
  const ann = await site.visit(t, { url: `${site.server.url}/#/play/${id}` });
  await ann.follow("Review");
  await ann.sees(".review tr", /Accuracy\d+%\d+%/);
  await ann.sees("[data-seat=white] .name", "Bo");
  await ann.page.locator(".moves button", { hasText: "a1??" }).click();
  await ann.sees(".note", "Blunder. Better was");
  const [better] = await ann.points(".hint");
  await ann.press("Try again");
  await ann.seesHeadline("Find a better move for White");
  await ann.pick("a15");
  await ann.seesHeadline("That is not it");
  await ann.press("Try again");
  await ann.pick(better);
  await ann.seesHeadline("Solved!");
  await ann.press("Back to the review");
  await ann.sees(".moves [aria-current]", "a1??");
});

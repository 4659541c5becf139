import assert from "node:assert/strict";
import { test } from "node:test";
import { useBrowser } from "./browser.js";

const site = useBrowser();

async function friends(t, choices) {
  const ann = await site.visit(t);
  await ann.start("gomoku", { mode: "Play a friend", name: "Ann", ...choices });
  const bo = await site.visit(t, { url: ann.page.url() });
  await bo.press("Join as White");
  return [ann, bo];
}

test("Swap2: two more stones, and the players change colours with their clocks", async (t) => {
  const [ann, bo] = await friends(t, { Variant: "standard", "Opening rule": "swap2", Clock: "byoyomi" });
  for (const point of ["h8", "i9", "j7"]) await ann.play(point);
  await bo.press("Place two more");
  await bo.seesHeadline("place a white stone");
  for (const point of ["a1", "o1"]) await bo.play(point);
  await ann.press("Swap colours");
  await ann.seesNotice("you are White");
  await bo.sees(".far [data-seat=white]", /Ann.*\+3×30/);
  await ann.play("h9");
  await bo.play("g8");
  assert.deepEqual(await bo.points(".piece.seat-white"), ["a1", "h9", "i9"]);
});

test("Soosõrv-8: a number is declared, fifth moves are offered, and two passes draw", async (t) => {
  const [ann, bo] = await friends(t, { Variant: "renju", "Opening rule": "soosyrv8" });
  await ann.sees(".mark.target[data-at=h8]");
  for (const point of ["h8", "h9", "j10"]) await ann.play(point);
  await bo.play("g7");
  await bo.confirm("Declare a number", "2");
  await ann.seesHeadline("offer 2 more");
  for (const point of ["i9", "j8"]) await ann.play(point);
  await bo.seesHeadline("pick one of the offers");
  assert.deepEqual(await bo.points(".ghost"), ["i9", "j8"]);
  for (const point of ["j8", "f6"]) await bo.play(point);
  await ann.press("Pass");
  await bo.seesHeadline("Your move");
  await bo.confirm("Pass");
  await ann.seesHeadline("Draw · both passed");
});

test("Taraguchi-10: Black may offer in place of a fifth stone", async (t) => {
  const ann = await site.visit(t);
  await ann.openPasted("gomoku", "h8 h9 j10 g7", { Variant: "renju", "Opening rule": "taraguchi10" });
  await ann.press("Offer ten");
  await ann.pick("i9");
  await ann.seesHeadline("offer 9 more");
});

test("the AI opens under Swap2, and Caro, a handicap and every Morris can be played", async (t) => {
  const ann = await site.visit(t);
  await ann.start("gomoku", { Variant: "caro", "Opening rule": "swap2", "Your side": "white" });
  await ann.press("Swap colours");
  await ann.sees("[data-seat=black]", "you");
  await ann.seesMoves(5);

  await ann.follow("Play");
  await ann.start("xiangqi", { "Red gives": "two_horses", Clock: "both" });
  assert.equal((await ann.points(".piece.seat-red")).length, 14);
  await ann.play("a0", "b0");
  await ann.sees("[data-seat=red] .clock.running small", /^(1:00|0:\d\d)$/);

  for (const [Variant, men] of [
    ["twelve", 11],
    ["morabaraba", 11],
    ["lasker", 9],
  ]) {
    await ann.follow("Play");
    await ann.start("morris", { Variant });
    await ann.play("d2");
    await ann.sees(`[data-seat=white] [aria-label="${men} in hand"]`);
  }
  await ann.seesHeadline("Your move");
  await ann.pick("d2");
  const [target] = await ann.points(".target");
  await ann.play(target);
  assert.equal((await ann.moves())[2], `d2-${target}`);
});

test("each seat can have its own clock", async (t) => {
  const ann = await site.visit(t);
  await ann.choose("Clock", "blitz");
  await ann.page.getByLabel("Time odds").check();
  await ann.choose("Your own clock", "custom");
  await ann.page.getByLabel("Minutes for the game").fill("45");
  await ann.press("Start");
  await ann.sees("[data-seat=red] .clock", "45:00");
  await ann.sees("[data-seat=black] .clock", "3:00");
});

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { useBrowser } from "./browser.js";

const site = useBrowser();

async function saveRecord(visitor) {
  const [download] = await Promise.all([visitor.page.waitForEvent("download"), visitor.press("Save record")]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

test("a game is saved, opened, stepped through and branched", async (t) => {
  const ann = await site.visit(t);
  await ann.start("xiangqi");
  await ann.page.getByLabel("Type a move").fill("炮二平五");
  await ann.page.keyboard.press("Enter");
  await ann.seesMoves(2);
  const moves = await ann.moves();
  await ann.press("First position");
  await ann.seesHeadline("Move 0 of 2");
  assert.equal(await ann.face("h2"), "炮");
  const { name, bytes } = await saveRecord(ann);
  assert.match(name, /\.pgn$/);

  await ann.page.getByRole("link", { name: "New game" }).click();
  await ann.upload("Open a file…", name, bytes);
  await ann.sees(".tags");
  assert.deepEqual(await ann.moves(), moves);
  await ann.press("First position");
  await ann.seesHeadline("Move 0 of 2");
  await ann.pick("b0", "c2");
  await ann.seesHeadline("Black to move");
  await ann.page.reload();
  await ann.seesMoves(1);
  assert.deepEqual(await ann.moves(), ["b0c2"]);
  assert.match(String((await saveRecord(ann)).bytes), /B0-C2|b0c2/);
});

test("a pasted position shows check, and can be played on against the AI", async (t) => {
  const ann = await site.visit(t, { expectedErrors: /422/ });
  await ann.openPasted("xiangqi", "not a position", "Open position");
  await ann.seesNotice(/\w/);
  await ann.openPasted("xiangqi", "3k5/9/9/9/4r4/9/9/9/9/R3K4 w - - 0 1", "Open position");
  await ann.seesHeadline("Red to move · Check!");
  assert.deepEqual(await ann.points(".check"), ["e0"]);
  await ann.press("Play the AI from here");
  await ann.play("e0", "f0");
});

test("Renju marks a forbidden point and says why it is refused", async (t) => {
  const ann = await site.visit(t, { expectedErrors: /422/ });
  await ann.chooseGame("gomoku");
  await ann.page.getByLabel("Variant").selectOption("renju");
  await ann.openPasted("gomoku", "f8 a1 g8 a3 h9 a5 h10 a7");
  await ann.seesMoves(8);
  assert.deepEqual(await ann.points(".forbidden"), ["h8"]);
  await ann.pick("h8");
  await ann.seesNotice(/three/);
});

test("a Morris mill asks which man to remove", async (t) => {
  const ann = await site.visit(t);
  await ann.openPasted("morris", "a1 b2 d1 b4");
  await ann.pick("g1");
  await ann.seesHeadline("Mill!");
  assert.deepEqual(await ann.points(".removable"), ["b2", "b4"]);
  assert.deepEqual(await ann.points(".piece.seat-white"), ["a1", "d1", "g1"]);
  await ann.pick("b4");
  await ann.sees(".moves li", "g1xb4");
  assert.deepEqual(await ann.points(".piece.seat-black"), ["b2"]);
});

test("a study says what its record skipped, and is saved with its comments", async (t) => {
  const ann = await site.visit(t);
  await ann.openPasted("gomoku", "Sunday's game\n1. h8 {the centre} i9");
  await ann.sees(".warnings li", "Sunday's game");
  assert.match(String((await saveRecord(ann)).bytes), /C\[the centre\]/);
});

test("a file of several games offers a choice", async (t) => {
  const ann = await site.visit(t);
  await ann.openPasted("gomoku", "(;GM[4]SZ[15]PB[Ann];B[hh])(;GM[4]SZ[15]PB[Bo];B[hh];W[ig])");
  await ann.page.getByRole("link", { name: "2 moves" }).click();
  await ann.seesMoves(2);
  assert.deepEqual(await ann.moves(), ["h8", "i9"]);
});

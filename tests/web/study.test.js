import assert from "node:assert/strict";
import { test } from "node:test";
import { useBrowser } from "./browser.js";

const site = useBrowser();

const saveRecord = (visitor) => visitor.download("Save record");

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

  await ann.follow("Study");
  await ann.upload("Open a file…", name, bytes);
  await ann.sees(".tags");
  assert.deepEqual(await ann.moves(), moves);
  await ann.press("First position");
  await ann.sees(".piece[data-at=h2]");
  await ann.pick("b0", "c2");
  await ann.sees(".variation [aria-current]", "b0c2");
  await ann.page.reload();
  await ann.sees(".variation [aria-current]", "b0c2");
  assert.deepEqual(await ann.moves(), moves);
  assert.match(String((await saveRecord(ann)).bytes), /B0-C2|b0c2/);
});

test("a pasted position shows check, and can be played on against the AI", async (t) => {
  const ann = await site.visit(t, { expectedErrors: /422/ });
  await ann.openPasted("xiangqi", "not a position");
  await ann.seesNotice(/\w/);
  await ann.openPasted("xiangqi", "3k5/9/9/9/4r4/9/9/9/9/R3K4 w - - 0 1");
  await ann.seesHeadline("Red to move · Check!");
  assert.deepEqual(await ann.points(".check"), ["e0"]);
  await ann.press("Play the AI from here");
  await ann.choose("Level", "2");
  await ann.press("Start");
  await ann.play("e0", "f0");
  await ann.sees("[data-seat=black]", "AI level 2");
});

test("Renju marks a forbidden point and says why it is refused", async (t) => {
  const ann = await site.visit(t, { expectedErrors: /422/ });
  await ann.openPasted("gomoku", "f8 a1 g8 a3 h9 a5 h10 a7", { Variant: "renju" });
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
  await ann.page.getByRole("button", { name: /Bo.*2 moves/ }).click();
  await ann.seesMoves(2);
  assert.deepEqual(await ann.moves(), ["h8", "i9"]);
  await ann.page.goBack();
  await ann.page.getByRole("button", { name: /Ann/ }).click();
  await ann.sees("[data-seat=black] .name", "Ann");
});

test("a tree is changed, restored and saved whole, with its names and its result", async (t) => {
  const ann = await site.visit(t);
  const pgn =
    '[Red "张甲"]\n[Date "2020.01.02"]\n{intro} 1. h2e2! h9g7 (1... h7e7 {same side} 2. h0g2 (2. i0i1)) 2. h0g2 0-1';
  const saved = async () =>
    (await site.server.api("/games/xiangqi/records", JSON.parse((await saveRecord(ann)).bytes))).records[0];
  await ann.openPasted("xiangqi", pgn);
  await ann.seesHeadline("Black wins");
  await ann.choose("Record format", "json");
  const original = await saved();
  assert.deepEqual([original.tags.Red, original.result.winners, original.tree.length], ["张甲", ["black"], 3]);

  await ann.page.locator(".variation button", { hasText: "i0i1" }).click();
  await ann.press("Make main line");
  await ann.sees(".move [aria-current]", "i0i1");
  await ann.press("Delete from here");
  await ann.sees(".move [aria-current]", "h7e7");
  await ann.press("Restore");
  await ann.sees(".move [aria-current]", "i0i1");
  await ann.press("Restore");
  await ann.sees(".variation [aria-current]", "i0i1");
  assert.deepEqual(await saved(), original);

  await ann.page.locator(".move button", { hasText: "h0g2" }).click();
  await ann.seesHeadline("Black wins");
  await ann.pick("i9", "h9");
  await ann.sees(".variation [aria-current]", "i9h9");
  await ann.page.getByLabel("Comment").fill("<b>played on</b>");
  await ann.sees(".comment", "<b>played on</b>");
  const { setup, result, tags, tree } = await saved();
  assert.deepEqual([setup, result, tags], [original.setup, original.result, original.tags]);
  assert.deepEqual(tree.at(-1).notes, [{ ply: 4, comment: "<b>played on</b>" }]);
});

test("a record goes on past a repetition, and the evaluation gives way to the result", async (t) => {
  const ann = await site.visit(t);
  await ann.openPasted("xiangqi", `${"h0g2 h9g7 g2h0 g7h9 ".repeat(2)} h2e2 1-0`);
  await ann.page.getByLabel("Evaluation").check();
  await ann.sees(".gauge output", "Red wins");
  await ann.press("Previous move");
  await ann.sees(".note", "By our rules: Draw · repetition");
  await ann.sees(".gauge output", /\+0\.\d\d/);
  await ann.pick("b2", "e2");
  await ann.sees(".variation", "b2e2");
});

test("a bare list takes the form's size, and Renju leaves no size to choose", async (t) => {
  const ann = await site.visit(t, { url: `${site.server.url}/#/study` });
  await ann.chooseGame("gomoku");
  await ann.page.getByLabel("Board size").fill("19");
  await ann.openPasted("gomoku", "j10 k11");
  await ann.sees("[data-point=s19]");
  await ann.open("study");
  await ann.choose("Variant", "renju");
  assert.equal(await ann.page.getByLabel("Board size").count(), 0);
});

test("the explorer plays a master's move, and the position is shared as a picture", async (t) => {
  const ann = await site.visit(t, { url: `${site.server.url}/#/study/xiangqi` });
  await ann.page.getByLabel("Opening explorer").check();
  await ann.page.locator(".explorer button", { hasText: "h2e2" }).click();
  await ann.sees(".explorer h2", /Cannon/i);
  assert.deepEqual(await ann.moves(), ["h2e2"]);
  assert.equal(String((await ann.download("Share picture")).bytes.subarray(1, 4)), "PNG");
});

test("the editor sets up a position in every game", async (t) => {
  const ann = await site.visit(t);
  for (const [game, brush, point] of [
    ["xiangqi", undefined, "a3"],
    ["gomoku", "White stone", "c3"],
    ["connect6", "Black stone", "j10"],
    ["morris", "Black man", "d2"],
    ["junqi", undefined, "g6"],
  ]) {
    await ann.open(`editor/${game}`);
    await ann.sees(`.table.${game} .palette`);
    if (game === "morris") await ann.page.getByLabel("Black in hand").fill("8");
    if (game === "morris") await ann.page.getByLabel("White in hand").fill("8");
    if (game === "connect6") await ann.choose("To move", "white");
    if (brush) await ann.press(brush);
    await ann.pick(...(brush ? [point] : [point, point]));
    const pieces = await ann.points(".piece");
    assert.equal(pieces.includes(point), Boolean(brush));
    await ann.press("Study");
    await ann.seesHeadline(/to move/);
    assert.deepEqual(await ann.points(".piece"), pieces);
  }
});

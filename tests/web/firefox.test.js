import assert from "node:assert/strict";
import { test } from "node:test";
import { launchFirefox, useBrowser } from "./browser.js";

const site = useBrowser(launchFirefox);

test("Firefox: a game against the AI, dragged, reloaded, resigned and reviewed", async (t) => {
  const ann = await site.visit(t);
  await ann.start("xiangqi", { Clock: "rapid" });
  await ann.drag("h2", "e2");
  await ann.seesMoves(2);
  await ann.page.reload();
  await ann.play("a0", "a1");
  await ann.resign();
  await ann.follow("Review");
  await ann.sees(".review .chart");
  await ann.press("First position");
  await ann.sees(".piece[data-at=h2]");
  await ann.pick("b0", "c2");
  await ann.sees(".variation", "b0c2");
  await ann.follow("Puzzles");
  await ann.press("Show the answer");
  await ann.sees(".mark.arrow");
});

test("Firefox: two friends play Junqi from the lobby", async (t) => {
  const ann = await site.visit(t);
  await ann.start("junqi", { mode: "Play a friend", Players: "2", listed: true });
  const bo = await site.visit(t);
  await bo.press("Join");
  await Promise.all([ann.press("Ready"), bo.press("Ready")]);
  await ann.play("g6", "g7");
  await bo.confirm("Offer draw");
  await ann.press("Accept");
  await bo.seesHeadline("Draw");
  assert.deepEqual(await bo.moves(), ["g6-g7"]);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { useBrowser } from "./browser.js";

const site = useBrowser();
const LAYOUT = "98776/6.5.5/44.33/3.2.2/211BB/1FMMM";

/** A layout as QQ saves it: a signature, then a byte for each slot. */
function jql(layout) {
  const slots = [...layout.replaceAll("/", "")].map((symbol) => ".?FMB987654321".indexOf(symbol));
  return Buffer.concat([Buffer.from("QQGame JQL File\0"), Buffer.from([0x57, 4, 0, 0, ...slots])]);
}

async function loadLayout(visitor) {
  await visitor.page.getByRole("button", { name: "Ready", disabled: false }).waitFor();
  await visitor.upload("Load .jql…", "mine.jql", jql(LAYOUT));
  await seesDraft(visitor, (layout) => layout === LAYOUT);
}

async function seesDraft({ page }, isWanted) {
  const read = () => page.evaluate(() => Object.values(JSON.parse(localStorage["qiyuan.drafts"])).at(-1));
  for (let tries = 0; !isWanted(await read()); tries++) {
    assert.ok(tries < 600, "the layout never changed");
    await page.waitForTimeout(50);
  }
}

test("a layout is shuffled, loaded, swapped, refused, mended and played", async (t) => {
  const ann = await site.visit(t);
  await ann.start("junqi");
  await loadLayout(ann);
  await ann.press("Shuffle");
  await seesDraft(ann, (layout) => layout !== LAYOUT);
  await loadLayout(ann);
  assert.deepEqual([await ann.face("g6"), await ann.face("h1")], ["司令", "军旗"]);

  await ann.pick("g6", "h1");
  await ann.press("Ready");
  await ann.seesNotice(/^the flag .* must stand in a headquarters/);
  assert.deepEqual(await ann.points(".fault"), ["g6"]);
  await ann.page.reload();
  assert.equal(await ann.face("g6"), "军旗");
  await ann.pick("h1", "g6", "g6", "k6");
  await ann.press("Ready");
  await ann.seesHeadline("Your move");
  assert.equal(await ann.face("k6"), "司令");
  assert.equal(await ann.page.locator(".board .face").count(), 25);

  await ann.pick("l7");
  await ann.sees(".guesses button", /marshal\d+%/);
  await ann.press("Cancel");
  await ann.play("k6", "l7");
  await ann.sees(".moves li:first-child .outcome", /won|both/);
  await ann.sees(".note", "attacked");
  await ann.seesMoves(4);
});

test("the board turns to put East at the bottom", async (t) => {
  const ann = await site.visit(t);
  await ann.start("junqi", { "Your side": "east" });
  const [home, centre] = [await ann.box("q9"), await ann.box("i9")];
  assert.ok(home.y > centre.y && Math.abs(home.x - centre.x) < 1);
});

test("two friends set up in secret, and the end reveals both armies", async (t) => {
  const ann = await site.visit(t);
  await ann.start("junqi", { mode: "Play a friend", Players: "2" });
  const bo = await site.visit(t, { url: ann.page.url() });
  await bo.press("Join as North");
  await ann.press("Ready");
  await ann.seesHeadline("Waiting for North");
  await bo.press("Ready");
  await ann.seesHeadline("Your move");
  await ann.press("Pass (4)");
  await bo.seesHeadline("Your move");
  assert.equal(await bo.page.locator(".seat-south .face").count(), 0);
  await bo.resign();
  await ann.seesHeadline("You win");
  await bo.seesHeadline("South wins");
  assert.equal(await bo.page.locator(".seat-south .face").count(), 25);
  await bo.follow("Review");
  await bo.sees(".review table");
  assert.deepEqual(
    (await bo.moves()).map((move) => move.replace(/[?!]+$/, "")),
    ["pass", "North resigns"],
  );
  assert.ok((await bo.box("i17")).y > (await bo.box("i1")).y);

  await bo.press("First position");
  await bo.seesHeadline("South to move");
  await bo.page.getByLabel("Comment").fill("a quiet start");
  const { name, bytes } = await bo.download("Save record");
  await bo.open("study");
  await bo.sees(".opener");
  await bo.chooseGame("junqi");
  await bo.upload("Open a file…", name, bytes);
  await bo.sees(".comment", "a quiet start");
  await bo.seesHeadline("South wins");
});

test("a guess follows its piece, and the last pass is asked about", async (t) => {
  const seats = { south: { type: "open" }, north: { type: "human" } };
  const { id, tokens } = await site.server.api("/sessions", { game: "junqi", options: { players: 2 }, seats });
  const north = (route, body) => site.server.api(`/sessions/${id}/${route}`, body, tokens.north);
  const ann = await site.visit(t, { url: `${site.server.url}/#/play/${id}` });
  await ann.press("Join as South");
  await ann.press("Ready");
  await north("actions", { type: "setup", layout: LAYOUT });
  await ann.seesHeadline("Your move");
  await ann.pick("k12");
  await ann.page.getByRole("button", { name: "marshal" }).click();
  for (const [index, move] of ["k12-k11", "k11-k12", "k12-k11", "k11-i11"].entries()) {
    await ann.press(`Pass (${4 - index})`);
    await ann.seesMoves(2 * index + 1);
    await north("moves", { move });
  }
  await ann.seesMoves(8);
  await ann.page.reload();
  await ann.sees(".mark.guess[data-at=i11]", "9");
  await ann.press("Pass (0)");
  await ann.sees("dialog", "puts you out");
});

test("layouts are saved by name, and the army on the screen goes in at the deadline", async (t) => {
  const ann = await site.visit(t);
  await ann.start("junqi");
  await loadLayout(ann);
  await ann.press("Save layout");
  await ann.page.getByLabel("Name").fill("Wall");
  await ann.press("Continue");
  await ann.page.clock.install();
  await ann.page.goto(site.server.url);
  await ann.start("junqi", { Clock: "rapid" });
  await ann.page.getByRole("button", { name: "Ready", disabled: false }).waitFor();
  await ann.press("Wall");
  await ann.page.clock.fastForward(118000);
  await ann.seesHeadline("Your move");
  assert.deepEqual([await ann.face("g6"), await ann.face("h1"), await ann.face("k1")], ["司令", "军旗", "地雷"]);
});

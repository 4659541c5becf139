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
  const read = () => page.evaluate(() => JSON.parse(localStorage["qiyuan.draft"]).layout);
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
  await ann.seesNotice("must stand in a headquarters");
  await ann.page.reload();
  assert.equal(await ann.face("g6"), "军旗");
  await ann.pick("h1", "g6", "g6", "k6");
  await ann.press("Ready");
  await ann.seesHeadline("Your move");
  assert.equal(await ann.face("k6"), "司令");
  assert.equal(await ann.page.locator(".board .face").count(), 25);

  await ann.pick("l7");
  await ann.sees(".beliefs li", "marshal");
  await ann.play("k6", "l7");
  await ann.sees(".moves li:first-child .outcome", /won|both/);
  await ann.sees(".news", "attacked");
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
  await ann.press("Pass");
  await bo.seesHeadline("Your move");
  assert.equal(await bo.page.locator(".seat-south .face").count(), 0);
  await bo.resign();
  await ann.seesHeadline("You win");
  await bo.seesHeadline("South wins");
  assert.equal(await bo.page.locator(".seat-south .face").count(), 25);
  await bo.page.getByRole("link", { name: "Study this game" }).click();
  await bo.sees(".controls", "Play the AI from here");
  assert.deepEqual(await bo.moves(), ["pass", "North resigns"]);
});

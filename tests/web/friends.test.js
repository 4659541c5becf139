import assert from "node:assert/strict";
import { test } from "node:test";
import { useBrowser } from "./browser.js";

const site = useBrowser();

test("two browsers play to the end by a link that holds no token, then play again", async (t) => {
  const name = "<img src=x onerror=alert(1)>";
  const ann = await site.visit(t);
  await ann.start("gomoku", { mode: "Play a friend", name });
  const link = await ann.page.getByLabel("Send this link").inputValue();
  assert.match(link, new RegExp(`^${site.server.url}/#/play/[0-9a-f-]{36}$`));
  assert.equal(ann.page.url(), link);

  const bo = await site.visit(t, { url: link });
  await bo.page.getByLabel("Your name").fill("小波");
  await bo.press("Join as White");
  await ann.sees("[data-seat=white]", "小波");
  assert.equal(await bo.page.locator("[data-seat=black] .name").textContent(), name);
  assert.equal(await ann.page.getByRole("button", { name: "Hint" }).count(), 0);

  const onlooker = await site.visit(t, { url: `${link.replace("play", "replay")}.` });
  await onlooker.seesHeadline("Black to move");
  assert.equal(await onlooker.page.getByRole("button", { name: "Hint" }).count(), 0);
  for (const column of "defg") {
    await ann.play(`${column}8`);
    await bo.play(`${column}9`);
  }
  await ann.play("h8");
  await ann.seesHeadline("You win · five in a row");
  for (const other of [bo, onlooker]) {
    await other.seesHeadline("Black wins");
    await other.sees(".mark.winning");
    assert.deepEqual(await other.points(".piece.seat-black"), ["d8", "e8", "f8", "g8", "h8"]);
  }

  await ann.press("Rematch");
  await bo.seesHeadline("Black wants a rematch");
  await bo.press("Decline");
  await ann.seesNotice("White declined");
  await ann.press("Rematch");
  await bo.seesHeadline("Black wants a rematch");
  await bo.press("Rematch");
  await bo.play("h8");
  await ann.sees("[data-seat=white]", "you");
  await onlooker.page.getByRole("link", { name: "Go to the rematch" }).waitFor();
});

test("a guest joins from the lobby, and offers are declined and accepted", async (t) => {
  const ann = await site.visit(t);
  await ann.start("xiangqi", { mode: "Play a friend", name: "Ann", listed: true });
  const bo = await site.visit(t);
  await bo.sees(".lobby li", "Ann");
  await bo.press("Join");
  await ann.play("h2", "e2");

  await ann.press("Undo");
  await bo.press("Accept");
  await ann.seesNo(".moves li");
  await ann.confirm("Offer draw");
  await bo.press("Decline");
  await ann.seesNotice("Black declined");
  await ann.confirm("Offer draw");
  await bo.press("Decline");
  await ann.page.getByText("Waiting for an answer").waitFor({ state: "detached" });
  await bo.confirm("Offer draw");
  await ann.press("Accept");
  await bo.seesHeadline("Draw · by agreement");
  assert.equal((await site.server.api(`/sessions/${ann.sessionId}`)).result.reason, "agreement");
});

test("a listed game shows its terms, is hidden while its host is away, and can be withdrawn", async (t) => {
  const ann = await site.visit(t);
  await ann.start("gomoku", { mode: "Play a friend", name: "Host", listed: true, Variant: "renju", Clock: "blitz" });
  const bo = await site.visit(t);
  await bo.sees(".lobby li", /Host.*Renju.*3 min \+ 2 s/);
  await bo.page.getByLabel("Your name").pressSequentially("B");
  await ann.follow("Play");
  await bo.seesNo(".lobby li");
  await bo.page.keyboard.type("o");
  assert.equal(await bo.page.getByLabel("Your name").inputValue(), "Bo");
  await ann.press("Withdraw");
  await ann.sees(".my-games li", "Game aborted");
});

test("a hidden tab says in its title when it is one's turn", async (t) => {
  const ann = await site.visit(t);
  await ann.start("gomoku", { mode: "Play a friend", "Your side": "white" });
  const bo = await site.visit(t, { url: ann.page.url() });
  await bo.press("Join as Black");
  await ann.page.evaluate(() => Object.defineProperty(globalThis.document, "hidden", { value: true }));
  await bo.play("h8");
  await ann.page.waitForFunction(() => globalThis.document.title.startsWith("● Your move"));
});

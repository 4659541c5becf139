import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { useBrowser } from "./browser.js";

const site = useBrowser();

async function fillLogin(visitor, form, password) {
  await visitor.open("account");
  const fields = visitor.page.locator(`.${form}`);
  await fields.getByLabel("User name").fill("ann");
  await fields.getByLabel("Password").fill(password);
  await fields.getByRole("button").click();
}

test("a guest's games come first on the home page, and follow a sign-up to another device", async (t) => {
  const ann = await site.visit(t);
  await ann.start("morris", { name: "Ann" });
  await ann.follow("Play");
  await ann.start("gomoku", { mode: "Play a friend" });
  await fillLogin(ann, "sign-up", "correct horse");
  await ann.sees("h2", "Signed in as ann");

  const phone = await site.visit(t, { expectedErrors: /401/ });
  await phone.start("connect6");
  await fillLogin(phone, "sign-in", "wrong horse");
  await phone.seesNotice("is wrong");
  await fillLogin(phone, "sign-in", "correct horse");
  await phone.sees(".my-games li:first-child", /AI level 1.*Morris.*Your move/);
  await phone.sees(".my-games li:nth-child(2)", /Gomoku.*Waiting for players/);
  await phone.page.locator(".my-games a").first().click();
  await phone.play("d2");
  await phone.open("account");
  await phone.press("Sign out");
  await phone.sees(".sign-in");
  await phone.follow("Play");
  await phone.sees(".my-games li:only-child", "Connect6");
});

test("two strangers are paired, rated and ranked, and one challenges the other", async (t) => {
  const players = [await site.visit(t), await site.visit(t)];
  for (const [index, player] of players.entries()) {
    await player.chooseGame("gomoku");
    await player.page.getByLabel("Your name").fill(["Cy", "Di"][index]);
    await player.press("Find an opponent");
  }
  await Promise.all(players.map((player) => player.sees(".player", "you")));
  const isFirst = (await players[0].page.locator("[data-seat=black]").textContent()).includes("you");
  const [winner, loser] = isFirst ? players : players.toReversed();
  await winner.play("h8");
  await loser.play("h9");
  await loser.resign();
  await winner.seesNotice(/Your rating is now \d+ \(\+\d+\)/);

  await loser.follow("Leaders");
  await loser.page.locator(".leaders a", { hasText: isFirst ? "Cy" : "Di" }).click();
  await loser.sees(".history .chart");
  await loser.sees(".past li", /Won \+\d+/);
  await loser.press("Challenge");
  await winner.press("Decline");
  await loser.seesNotice("declined");
  await loser.press("Challenge");
  await winner.press("Accept");
  await loser.sees(".player", "you");
  await winner.page.waitForURL(loser.page.url());
});

test("a tournament is made, joined, watched and won", async (t) => {
  const ann = await site.visit(t, { url: `${site.server.url}/#/tournaments` });
  await ann.page.getByLabel("Name").fill("Winter <cup>");
  await ann.choose("Game", "gomoku");
  await ann.page.getByLabel("Games a pairing").fill("1");
  await ann.press("Create");
  await ann.press("Add the AI");
  await ann.sees(".standings tbody tr", "AI level 3");

  const bo = await site.visit(t, { url: `${site.server.url}/#/tournaments` });
  await bo.page.getByRole("link", { name: "Winter <cup>" }).click();
  await bo.page.getByLabel("Your name").fill("Bo");
  await bo.press("Join");
  await ann.sees(".standings tbody tr", "Bo");
  await ann.press("Start");
  await bo.follow("Go to your game");
  await ann.follow("Watch");
  await bo.play("a1");
  await ann.sees(".piece[data-at=a1]");
  assert.equal(await bo.page.getByRole("button", { name: /Abort|Undo/ }).count(), 0);
  await bo.resign();
  await bo.follow("Back to the tournament");
  await bo.sees(".entry", "Finished");
  await bo.sees(".standings tbody tr:first-child", /AI level 3.*1\/0\/0/);
});

test("the day's puzzle opens from the home page, and puzzles are solved and rated", async (t) => {
  const ann = await site.visit(t);
  await ann.page.locator(".daily a").click();
  await ann.press("Show the answer");
  await ann.sees(".mark.arrow");
  await ann.sees(".own-rating", "−");
  await ann.press("Next puzzle");
  await ann.seesHeadline("to move and win");

  for (const game of ["xiangqi", "gomoku", "connect6", "morris"]) {
    const lines = String(await readFile(`src/study/data/${game}-puzzles.jsonl`))
      .trim()
      .split("\n");
    const { id, line } = lines.map((text) => JSON.parse(text)).findLast((puzzle) => puzzle.line?.length === 3);
    await ann.open(`puzzles/${game}/${id}`);
    await ann.sees(`.table.${game} .headline`, "to move and win");
    await ann.pick(...line[0].match(/[a-z]\d+/g));
    await ann.seesHeadline("Keep going");
    await ann.pick(...line[2].match(/[a-z]\d+/g));
    await ann.seesHeadline("Solved!");
  }
  await ann.choose("Theme", "mate_in_2");
  await ann.press("Show the answer");
  await ann.sees(".puzzle", "Win in 2");
});

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { PHONE, useBrowser } from "./browser.js";

const site = useBrowser();
const SIZES = [
  { width: 360, height: 640 },
  { width: 640, height: 360 },
  { width: 375, height: 553 },
];

/** One of every kind of page, with something on it. */
async function everyPage() {
  const { api } = site.server;
  const player = await api("/players", { name: "Ann" });
  const clock = { initial_ms: 600000, byoyomi_ms: 30000 };
  const moves = "h8 h9 i8 j10 j8 a1 g8 f8 k8";
  const [over, morris] = [
    await api("/sessions", { game: "gomoku", moves, public: true }, player.token),
    await api("/sessions", { game: "morris", clock }),
  ];
  const entrants = [{ level: 0 }, { level: 1 }, { name: "Bo" }];
  const cup = await api("/tournaments", { game: "gomoku", format: "swiss", clock, entrants, public: true });
  const study = encodeURIComponent(JSON.stringify({ setup: { moves: ["h2e2"] }, tags: { Red: "Ann" } }));
  return Object.entries({
    "": ".daily",
    [`play/${morris.id}`]: ".hand",
    [`review/${over.id}`]: ".review table",
    [`study/xiangqi/${study}`]: ".tags",
    study: ".opener",
    "editor/xiangqi": ".palette",
    "puzzles/connect6": ".filters",
    tournaments: ".tournaments li",
    [`tournaments/${cup.id}`]: ".standings table",
    leaders: ".leaders",
    [`players/${player.id}`]: ".past li",
    account: ".sign-in",
  });
}

async function eachPage(visitor, check) {
  for (const [path, landmark] of await everyPage()) {
    await visitor.open(path);
    await visitor.sees(`main:not([inert]) ${landmark}`);
    await check(path.slice(0, 20));
  }
}

for (const [name, device] of [
  ["in English on a desktop", {}],
  ["in Chinese on a dark phone", { ...PHONE, locale: "zh-CN", colorScheme: "dark" }],
]) {
  test(`axe-core finds nothing serious ${name}`, async (t) => {
    const ann = await site.visit(t, { ...device, reducedMotion: "reduce" });
    await ann.page.evaluate(axe.source);
    await eachPage(ann, async (path) => {
      const { violations } = await ann.page.evaluate(() => globalThis.axe.run({ resultTypes: ["violations"] }));
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      assert.deepEqual(
        serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
        [],
        path,
      );
    });
  });
}

test("at 320 px, with large text too, no page scrolls sideways and every control is 44 px", async (t) => {
  const ann = await site.visit(t, { ...PHONE, viewport: { width: 320, height: 640 } });
  const root = ann.page.locator("html");
  await eachPage(ann, async (path) => {
    const small = await ann.page.locator("a, button, select, textarea, label").evaluateAll((controls) =>
      controls.flatMap((control) => {
        const { width, height } = control.getBoundingClientRect();
        return width > 0 && Math.min(width, height) < 43.5 ? `${control.textContent} ${width}×${height}` : [];
      }),
    );
    assert.deepEqual(small, [], path);
    for (const size of ["150%", ""]) {
      const width = await root.evaluate(
        (html, fontSize) => (Object.assign(html.style, { fontSize }), html.scrollWidth),
        size,
      );
      assert.equal(width, 320, `${path} at ${size}`);
    }
  });
});

test("on a phone, the board, the clocks and the buttons fit on one screen", async (t) => {
  const ann = await site.visit(t, PHONE);
  const fits = async (what) => {
    for (const size of SIZES) {
      await ann.page.setViewportSize(size);
      const outside = await ann.page.locator(".board-window, .player, .standing, .actions > *, .steps > *").evaluateAll(
        (parts, { width, height }) =>
          parts.flatMap((part) => {
            const box = part.getBoundingClientRect();
            const isCut = part.scrollWidth > part.clientWidth + 1;
            return isCut || box.bottom + globalThis.scrollY > height + 0.5 || box.right > width + 0.5
              ? part.textContent
              : [];
          }),
        size,
      );
      assert.deepEqual(outside, [], `${what} at ${size.width}×${size.height}`);
    }
  };
  for (const game of ["xiangqi", "gomoku", "connect6", "morris", "junqi"]) {
    await ann.open("");
    await ann.start(game, { Clock: "byoyomi" });
    await fits(game);
  }
  await ann.press("Zoom");
  assert.ok((await ann.page.locator(".board-window").evaluate((frame) => frame.scrollTop)) > 0);
  await ann.open("study/xiangqi");
  await ann.sees(".notes");
  await fits("a study");
  const { id } = await site.server.api("/sessions", {
    game: "junqi",
    seats: Object.fromEntries(["south", "east", "north"].map((seat) => [seat, { type: "open" }])),
  });
  await ann.open(`play/${id}`);
  await ann.sees(".invitation");
  await fits("joining");
});

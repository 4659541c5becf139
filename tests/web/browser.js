import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, before } from "node:test";
import { chromium, firefox } from "playwright-core";
import { startServer } from "./server.js";
import { Visitor } from "./visitor.js";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
/** Long enough for a busy machine; a passing test never waits for it. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 45000);

function onPath(program) {
  const path = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync);
  assert.ok(path, `${program} is not on PATH`);
  return path;
}

export const launchChromium = () =>
  chromium.launch({ executablePath: onPath("chromium"), args: ["--disable-gpu", "--disable-quic"] });

/** This channel drives an ordinary Firefox, over WebDriver BiDi. */
export const launchFirefox = () => firefox.launch({ channel: "moz-firefox", executablePath: onPath("firefox-esr") });

/** Chromium itself logs each request that fails. */
export const FAILED_REQUESTS = /Failed to load resource|WebSocket connection/;

/** One server and one browser for a file of tests. */
export function useBrowser(launch = launchChromium) {
  let browser;
  const site = {
    server: undefined,
    /**
     * A new visitor, with storage of their own. The test fails on any console error, which includes breaches of
     * the Content-Security-Policy, unless it matches `expectedErrors`.
     */
    async visit(test, { url = site.server.url, expectedErrors, ...device } = {}) {
      const context = await browser.newContext({ ...DESKTOP, locale: "en-GB", ...device });
      context.setDefaultTimeout(PATIENCE_MS);
      const page = await context.newPage();
      const errors = [];
      page.on("pageerror", (error) => errors.push(error.stack));
      page.on("console", (message) => {
        if (message.type() === "error" && !expectedErrors?.test(message.text())) errors.push(message.text());
      });
      test.after(async () => {
        const seen = [...errors];
        await context.close();
        assert.deepEqual(seen, []);
      });
      await page.goto(url);
      return new Visitor(page, Boolean(device.hasTouch));
    },
  };
  before(async () => {
    site.server = await startServer();
    browser = await launch();
  });
  after(() => Promise.all([browser?.close(), site.server?.stop()]));
  return site;
}

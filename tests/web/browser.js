import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, before } from "node:test";
import { chromium } from "playwright-core";
import { startServer } from "./server.js";
import { Visitor } from "./visitor.js";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true };
/** Long enough for a busy machine; a passing test never waits for it. */
const PATIENCE_MS = 45000;

export function launchChromium() {
  const executablePath = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);
  assert.ok(executablePath, "chromium is not on PATH");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** One server and one Chromium for a file of tests. */
export function useBrowser() {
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
    browser = await launchChromium();
  });
  after(() => Promise.all([browser?.close(), site.server?.stop()]));
  return site;
}

import { readFile } from "node:fs/promises";

/** What a person does and sees in the client. Each `sees…` waits, and throws if it never comes true. */
export class Visitor {
  constructor(page, usesTouch) {
    this.page = page;
    this.usesTouch = usesTouch;
  }

  get sessionId() {
    return this.page.url().split("/").at(-1);
  }

  chooseGame(game) {
    return this.page.locator(`input[value=${game}]`).check();
  }

  /** `choices` maps the labels of drop-down lists to their values. */
  async start(game, { mode = "Play the AI", name, listed, ...choices } = {}) {
    await this.chooseGame(game);
    await this.page.getByLabel(mode).check();
    for (const [label, value] of Object.entries(mode === "Play a friend" ? choices : { Level: "1", ...choices })) {
      await this.choose(label, value);
    }
    if (name) await this.page.getByLabel("Your name").fill(name);
    if (listed) await this.page.getByLabel("List in the lobby").check();
    await this.press("Start");
    await this.page.locator(".board").waitFor();
  }

  /** Goes to another of the site's pages, as a link would. */
  open(path) {
    return this.page.evaluate((hash) => void (globalThis.location.hash = hash), `#/${path}`);
  }

  follow(name) {
    return this.page.getByRole("link", { name, exact: true }).first().click();
  }

  choose(label, value) {
    return this.page.getByRole("combobox", { name: label }).selectOption(value);
  }

  async openPasted(game, text, choices = {}) {
    if (!this.page.url().endsWith("#/study")) await this.open("study");
    await this.page.getByLabel("Paste a position or a record").waitFor();
    await this.chooseGame(game);
    for (const [label, value] of Object.entries(choices)) await this.choose(label, value);
    await this.page.getByLabel("Paste a position or a record").fill(text);
    await this.press("Open");
  }

  async upload(button, name, buffer) {
    await this.page.getByLabel(button).setInputFiles({ name, mimeType: "application/octet-stream", buffer });
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  /** Presses a button, and then the one in its dialog that agrees. */
  async confirm(name, agreement = name) {
    await this.press(name);
    await this.page.getByRole("dialog").getByRole("button", { name: agreement, exact: true }).click();
  }

  resign() {
    return this.confirm("Resign");
  }

  async download(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }

  async drag(from, to) {
    const [start, end] = [await this.box(from), await this.box(to)];
    await this.page.mouse.move(start.x + start.width / 2, start.y + start.height / 2);
    await this.page.mouse.down();
    await this.page.mouse.move(end.x + end.width / 2, end.y + end.height / 2, { steps: 5 });
    await this.page.mouse.up();
  }

  async pick(...points) {
    for (const point of points) {
      const sensor = this.page.locator(`[data-point=${point}]`);
      await (this.usesTouch ? sensor.tap() : sensor.click());
    }
  }

  /** Waits for the turn, picks the points, and waits for the move to be listed. */
  async play(...points) {
    await this.seesHeadline("Your move");
    const ply = await this.page.locator(".moves .move").count();
    await this.pick(...points);
    await this.seesMoves(ply + 1);
  }

  sees(selector, hasText) {
    return this.page.locator(selector, { hasText }).first().waitFor({ state: "attached" });
  }

  seesNo(selector) {
    return this.page.locator(selector).first().waitFor({ state: "detached" });
  }

  seesHeadline(text) {
    return this.sees(".headline", text);
  }

  seesNotice(text) {
    return this.sees(".notice", text);
  }

  seesMoves(atLeast) {
    return this.sees(`.moves .move [data-ply="${atLeast}"]`);
  }

  moves() {
    return this.page.locator(".moves .move").allTextContents();
  }

  /** The points that hold a mark or a piece, such as `.mark.target`. */
  points(selector) {
    return this.page
      .locator(`.board ${selector}`)
      .evaluateAll((shapes) => shapes.map((shape) => shape.dataset.at).sort());
  }

  face(point) {
    return this.page.locator(`.piece[data-at=${point}] .face`).textContent();
  }

  box(point) {
    return this.page.locator(`[data-point=${point}]`).boundingBox();
  }
}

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
      await this.page.getByRole("combobox", { name: label }).selectOption(value);
    }
    if (name) await this.page.getByLabel("Your name").fill(name);
    if (listed) await this.page.getByLabel("List in the lobby").check();
    await this.press("Start");
    await this.page.locator(".board").waitFor();
  }

  async openPasted(game, text, action = "Open record") {
    await this.chooseGame(game);
    await this.page.getByLabel("Paste a position or a record").fill(text);
    await this.press(action);
  }

  async upload(button, name, buffer) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.press(button)]);
    await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer });
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  async resign() {
    await this.press("Resign");
    await this.page.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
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
    const ply = await this.page.locator(".moves li").count();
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
    return this.sees(`.moves li:nth-child(${atLeast})`);
  }

  moves() {
    return this.page.locator(".moves li").allTextContents();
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

/** @import { Game, Notation, Setup } from "../api/types.js" */
/** @import { Table } from "./table.js" */
import { say } from "../text/language.js";
import { command, form } from "../ui/commands.js";
import { button, card, row } from "../ui/dom.js";
import { copyableText, select, textField } from "../ui/fields.js";
import { download, share } from "../ui/files.js";
import { notationOf } from "./notation.js";

/**
 * @typedef {object} ToolboxHost
 * @property {(move: string) => Promise<unknown>} play
 * @property {(format: string, notation?: Notation) => Promise<File>} record
 * @property {(name: "board.png" | "game.gif") => Promise<File>} picture
 */

/** The less used controls: turning the board, saving, sharing, typing a move and the position's text. */
export class Toolbox {
  #typed = { move: "" };
  #formats;
  #format;
  #notation;
  #table;
  #host;

  /**
   * @param {Game} game
   * @param {Setup} rules
   * @param {Table} table
   * @param {ToolboxHost} host
   */
  constructor(game, rules, table, host) {
    this.#formats = game.record_formats.write;
    // SGF has no way to write an opening rule's choices.
    this.#format = rules.options?.opening ? "json" : this.#formats[0];
    this.#notation = notationOf(game);
    this.#table = table;
    this.#host = host;
  }

  /** @param {string} position */
  draw(position) {
    const host = this.#host;
    const playTyped = async () => {
      await host.play(this.#typed.move);
      this.#typed.move = "";
    };
    const save = async () =>
      download(await host.record(this.#format, this.#format === "json" ? undefined : this.#notation));
    const typing = { required: true, autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
    /** @type {[string, string][]} */
    const formats = this.#formats.map((id) => [id, id.toUpperCase()]);
    return card(
      "toolbox",
      false,
      row(
        command(say.saveRecord, save),
        select(formats, this.#format, (format) => (this.#format = format), { "aria-label": say.recordFormat }),
      ),
      row(
        command(say.sharePicture, async () => share(await host.picture("board.png"))),
        command("GIF", async () => share(await host.picture("game.gif"))),
        button(say.turnBoard, () => this.#table.turn()),
      ),
      row(
        form("typing", playTyped, textField(say.typeMove, this.#typed, "move", typing)),
        copyableText(say.position, position),
      ),
    );
  }
}

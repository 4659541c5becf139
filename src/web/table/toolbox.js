/** @import { Game } from "../api/types.js" */
/** @import { Board } from "../board/board.js" */
import { say } from "../text/language.js";
import { button, html, row } from "../ui/dom.js";
import { copyableText, field, form, select } from "../ui/fields.js";
import { attempt } from "../ui/notice.js";

/** @param {File} file */
function download(file) {
  const href = URL.createObjectURL(file);
  html("a", { href, download: file.name }).click();
  // Some browsers read the file only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/**
 * The less used controls: typing a move, turning the board, the position's text and saving.
 * @param {Game} game
 * @param {Board} board
 * @param {{play: (move: string) => Promise<void>, record: (format: string) => Promise<File>}} host
 */
export function createToolbox(game, board, host) {
  const typed = html("input", { required: true, autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  const playTyped = async () => {
    await host.play(typed.value);
    typed.value = "";
  };
  const position = copyableText("");
  const formats = game.record_formats.write;
  const format = select(
    formats.map((id) => [id, id.toUpperCase()]),
    formats[0],
    { "aria-label": say.recordFormat },
  );
  const element = html(
    "section",
    { class: "card toolbox" },
    row(
      button(say.turnBoard, () => board.turn()),
      button(say.saveRecord, () => attempt(async () => download(await host.record(format.value)))),
      format,
    ),
    row(form({}, playTyped, field(say.typeMove, typed)), field(say.position, position)),
  );
  return { element, position };
}

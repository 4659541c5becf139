/** @import { Game, RecordEntry, Setup } from "../api/types.js" */
import { playOut, readRecords } from "../api/rest.js";
import { studyLink } from "../links.js";
import { localName, say } from "../text/language.js";
import { button, html, row } from "../ui/dom.js";
import { field, fileButton } from "../ui/fields.js";
import { attempt } from "../ui/notice.js";

/** @type {(game: Game, entry: RecordEntry) => HTMLElement} */
function drawEntry(game, entry) {
  if ("error" in entry) return html("li", {}, entry.error.detail);
  if ("layout" in entry) return html("li", {}, say.isALayout);
  const label = [...Object.values(entry.tags ?? {}).slice(0, 4), say.moveCount(entry.setup.moves?.length ?? 0)];
  return html("li", {}, html("a", { href: studyLink(game.id, entry) }, label.join(" · ")));
}

/**
 * Opens a record or a position of the chosen game.
 * @param {Game} game
 * @param {() => Setup} readSetup The variant and options that are chosen.
 */
export function drawStudyForm(game, readSetup) {
  const pasted = html("textarea", { rows: 2, spellcheck: "false" });
  const contents = html("ol", { class: "entries" });

  const openPosition = async () => {
    const setup = { ...readSetup(), position: pasted.value.trim() || undefined };
    // Checked here, where a mistake can still be mended.
    await playOut(game.id, setup);
    location.hash = studyLink(game.id, { setup });
  };

  /** @param {Blob} file */
  const openRecord = async (file) => {
    const entries = await readRecords(game.id, file, readSetup().variant);
    if (entries.length === 1 && "setup" in entries[0]) location.hash = studyLink(game.id, entries[0]);
    else contents.replaceChildren(...entries.map((entry) => drawEntry(game, entry)));
  };

  return html(
    "section",
    { class: "card" },
    html("h2", {}, say.studyGame(localName(game))),
    field(say.paste, pasted),
    row(
      button(say.openPosition, () => attempt(openPosition)),
      button(say.openPastedRecord, () => attempt(() => openRecord(new Blob([pasted.value])))),
      fileButton(say.openFile, openRecord),
    ),
    html("small", {}, game.record_formats.read.join(" · ").toUpperCase()),
    contents,
  );
}

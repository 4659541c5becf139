// Opening a study: from a file, from pasted text, or afresh.

/** @import { Game, GameRecord, RecordEntry, Setup } from "../api/types.js" */
/** @import { Page } from "../routes.js" */
import { listGames, playOut, readRecords } from "../api/games.js";
import { ApiError } from "../api/http.js";
import { GameChoice } from "../forms/game-choice.js";
import { RuleChoice } from "../forms/rule-choice.js";
import { drawAbout } from "../home/listing.js";
import { editorLink, studyLink } from "../links.js";
import { say } from "../text/language.js";
import { describeResult } from "../text/terms.js";
import { form, submit } from "../ui/commands.js";
import { button, card, html, linkButton, row } from "../ui/dom.js";
import { fields, fileButton, textField } from "../ui/fields.js";
import { drawFailure } from "../ui/notice.js";
import { go } from "../visit.js";

const ENTRIES_A_PAGE = 100;

/** @type {(game: string, record: GameRecord) => void} The address cannot hold the largest trees, but the history can. */
const study = (game, record) => go(studyLink(game, { ...record, warnings: undefined }), { record });

/** @type {(game: Game, entries: RecordEntry[]) => void} */
function showEntries({ id, seats }, entries) {
  if (entries.length === 1 && "setup" in entries[0]) study(id, entries[0]);
  else go("#/file", { game: id, seats, entries });
}

/**
 * Text is a record, a bare list of moves or a position, whichever the server can read it as.
 * @type {(game: Game, rules: Setup, text: string) => Promise<RecordEntry[]>}
 */
async function readPasted({ id }, rules, text) {
  /** @type {(given: {moves: string} | {position: string}) => Promise<RecordEntry[]>} */
  const asSetup = async (given) => {
    const { moves } = await playOut(id, { ...rules, ...given });
    return [{ setup: { ...rules, ...given, moves }, result: null, tags: {}, warnings: [] }];
  };
  const asRecord = () => readRecords(id, new Blob([text]), rules.variant ?? undefined);
  // A record states its own options, and a bare list takes those of the form.
  const hasOptions = Object.keys(rules.options ?? {}).length > 0;
  const setups = [() => asSetup({ moves: text }), () => asSetup({ position: text })];
  const refusals = [];
  for (const read of hasOptions ? [...setups, asRecord] : [asRecord, ...setups]) {
    try {
      return await read();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      refusals.push(error);
    }
  }
  // One line with rows in it was meant as a position.
  const meant = /^[^\n[({]*\/[^\n]*$/.test(text) ? ["invalid_position"] : ["illegal_move", "invalid_record"];
  throw refusals.find(({ code }) => meant.includes(code)) ?? refusals[0];
}

/** @returns {Promise<Page>} */
export async function openPage() {
  const [choice, rules, pasted] = [new GameChoice(await listGames()), new RuleChoice(), { text: "" }];
  return {
    title: say.study,
    draw() {
      const { game } = choice;
      const openText = async () => {
        const [setup, text] = [rules.setup(game), pasted.text.trim()];
        if (text) showEntries(game, await readPasted(game, setup, text));
        else study(game.id, { setup });
      };
      const openFile = async (/** @type {File} */ file) =>
        showEntries(game, await readRecords(game.id, file, rules.setup(game).variant));
      const opener = form(
        "card opener",
        openText,
        fields(rules.draw(game)),
        textField(say.paste, pasted, "text", { rows: 4, spellcheck: "false", placeholder: say.emptyForStart }),
        row(
          submit(say.resume),
          fileButton(say.openFile, openFile),
          linkButton(say.setUpPosition, editorLink(game.id, rules.setup(game))),
        ),
        html("small", {}, game.record_formats.read.join(" · ").toUpperCase()),
      );
      return html("div", { class: "page narrow" }, html("h1", {}, say.study), choice.drawTiles(), opener);
    },
  };
}

/** @type {(game: string, seats: string[], entry: RecordEntry) => import("../ui/dom.js").Child} */
function drawEntry(game, seats, entry) {
  if (!("setup" in entry)) return html("li", { class: "empty" }, "error" in entry ? entry.error.detail : say.isALayout);
  const { tags, result, setup } = entry;
  const names = seats.flatMap((seat) => tags[seat[0].toUpperCase() + seat.slice(1)] ?? []).join(" – ");
  const about = [
    tags.Event,
    tags.Date,
    result && describeResult(result),
    names && say.moveCount(setup.moves?.length ?? 0),
  ];
  const title = names || say.moveCount(setup.moves?.length ?? 0);
  return html(
    "li",
    {},
    button(drawAbout(title, about.filter(Boolean).join(" · ")), () => study(game, entry), { class: "wide" }),
  );
}

/** @returns {Promise<Page>} The games of a file, which stay in the browser's history for coming back to. */
export async function filePage() {
  /** @type {{game: string, seats: string[], entries?: RecordEntry[]}} */
  const { game, seats, entries } = history.state ?? {};
  if (!entries) return { draw: () => drawFailure(say.noSuchPage) };
  let shown = ENTRIES_A_PAGE;
  return {
    title: say.study,
    draw() {
      const list = html(
        "ul",
        { class: "listings" },
        entries.slice(0, shown).map((entry) => drawEntry(game, seats, entry)),
      );
      const more = shown < entries.length && row(button(say.nextPage, () => (shown += ENTRIES_A_PAGE)));
      return html(
        "div",
        { class: "page narrow" },
        html("h1", {}, say.gameCount(entries.length)),
        card("entries", false, list, more),
      );
    },
  };
}

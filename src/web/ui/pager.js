/** @import { Child } from "./dom.js" */
import { say } from "../text/language.js";
import { button, html, row } from "./dom.js";
import { Latest } from "./latest.js";
import { drawWait } from "./notice.js";

/**
 * A list that the server gives a page at a time.
 * @template {{next_cursor: string | null}} Page
 */
export class Pager {
  /** @type {Latest<Page>} */
  #page = new Latest();
  /** @type {string[]} Those that led here. */
  #cursors = [];
  /** @type {unknown} */
  #subject;

  /**
   * @param {object} list
   * @param {string} [list.subject] When it changes, the list starts again.
   * @param {(cursor: string | undefined, signal: AbortSignal) => Promise<Page>} list.load
   * @param {(page: Page) => Child[]} list.drawItems
   * @param {string} list.whenEmpty
   * @param {number} [list.refreshMs]
   */
  draw({ subject, load, drawItems, whenEmpty, refreshMs }) {
    if (subject !== this.#subject) [this.#subject, this.#cursors] = [subject, []];
    const cursor = this.#cursors.at(-1);
    const page = this.#page.get([subject, cursor], (signal) => load(cursor, signal), refreshMs);
    const shown = page ?? (this.#page.error ? undefined : this.#page.value);
    if (!shown) return drawWait(this.#page);
    const [items, next] = [drawItems(shown), page?.next_cursor];
    return [
      items.length > 0
        ? html("ul", { class: "listings", "aria-busy": !page }, items)
        : html("p", { class: "empty" }, whenEmpty),
      (cursor || shown.next_cursor) &&
        row(
          button(say.previousPage, () => this.#cursors.pop(), { disabled: !cursor }),
          button(say.nextPage, () => next && this.#cursors.push(next), { disabled: !next }),
        ),
    ];
  }
}

/** @import { Child } from "./dom.js" */
import { say } from "../text/language.js";
import { visit } from "../visit.js";
import { submit } from "./commands.js";
import { button, html, row } from "./dom.js";
import { textField } from "./fields.js";
import { redraw } from "./screen.js";

/** @type {{title: string, draw: (close: (answer?: any) => void) => Child, close: (answer?: any) => void} | undefined} */
let shown;

/**
 * It closes when the page is left, with no answer.
 * @template Answer
 * @param {string} title
 * @param {(close: (answer?: Answer) => void) => Child} draw
 * @returns {Promise<Answer | undefined>}
 */
export function ask(title, draw) {
  shown?.close();
  return new Promise((resolve) => {
    const opener = /** @type {HTMLElement | null} */ (document.activeElement);
    /** @param {Answer} [answer] */
    const close = (answer) => {
      if (shown?.close !== close) return;
      shown = undefined;
      redraw();
      queueMicrotask(() => opener?.focus({ preventScroll: true }));
      resolve(answer);
    };
    shown = { title, draw, close };
    visit.signal.addEventListener("abort", () => close());
    redraw();
  });
}

export function drawDialog() {
  if (!shown) return undefined;
  const { title, draw, close } = shown;
  const whenDrawn = (/** @type {HTMLDialogElement} */ dialog) => dialog.open || dialog.showModal();
  const attributes = { class: "card", "aria-label": title, whenDrawn, oncancel: () => close() };
  return html("dialog", attributes, html("h2", {}, title), draw(close));
}

/** @type {(question: string, agreement: string, content?: () => Child) => Promise<boolean>} */
export async function confirm(question, agreement, content) {
  const answer = await ask(question, (close) => {
    const onsubmit = (/** @type {SubmitEvent} */ event) => (event.preventDefault(), close(true));
    const cancel = button(say.cancel, () => close());
    return html("form", { onsubmit }, content?.(), row(cancel, submit(agreement)));
  });
  return answer === true;
}

/** @type {(question: string, label: string, attributes: import("./dom.js").Attributes) => Promise<string | undefined>} */
export async function askText(question, label, attributes) {
  const typed = { text: "" };
  const content = () => textField(label, typed, "text", { required: true, autocomplete: "off", ...attributes });
  return (await confirm(question, say.proceed, content)) ? typed.text.trim() : undefined;
}

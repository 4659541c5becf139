import { say } from "../text/language.js";
import { button, html, row } from "./dom.js";
import { field, form } from "./fields.js";

/**
 * @param {HTMLElement} content
 * @param {string} confirmation The label of the button that agrees.
 * @returns {Promise<boolean>}
 */
function ask(content, confirmation) {
  const cancel = button(say.cancel, () => dialog.close());
  const buttons = row(cancel, html("button", { class: "primary" }, confirmation));
  const question = form({}, async () => dialog.close("agreed"), content, buttons);
  const dialog = html("dialog", { class: "card" }, question);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "agreed");
    });
  });
}

export const confirmResignation = () => ask(html("p", {}, say.reallyResign), say.resign);

export async function askApiKey() {
  // A header can carry only ASCII.
  const input = html("input", { type: "password", required: true, pattern: "[ -~]+", autocomplete: "off" });
  return (await ask(field(say.apiKeyNeeded, input), say.proceed)) ? input.value.trim() : undefined;
}

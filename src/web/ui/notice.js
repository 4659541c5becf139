// Passing messages, and failures in the user's words.

import { ApiError } from "../api/http.js";
import { say } from "../text/language.js";
import { html } from "./dom.js";

const SHOWN_MS = 6000;

export const noticeBoard = html("div", { class: "notice", role: "alert" });
let timer = 0;

/** @param {string} text Empty takes the notice down. */
export function announce(text) {
  noticeBoard.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => noticeBoard.replaceChildren(), SHOWN_MS);
}

/** @param {unknown} error */
function explain(error) {
  if (error instanceof ApiError) return error.message;
  // What fetch throws when there is no answer. A bug looks the same, so it is logged too.
  if (error instanceof TypeError) console.error(error);
  return error instanceof TypeError ? say.unreachable : say.unreadable;
}

/**
 * Runs something that the user asked for, and tells them if it fails.
 * @param {() => unknown} action
 */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    const wasCancelled = error instanceof DOMException && error.name === "AbortError";
    if (!wasCancelled) announce(explain(error));
  }
}

/** @param {unknown} error */
export function failurePage(error) {
  return html(
    "section",
    { class: "card failure" },
    html("p", {}, explain(error)),
    html("a", { href: "#/" }, say.newGame),
  );
}

// Passing messages, and failures in the user's words.

import { ApiError } from "../api/http.js";
import { say } from "../text/language.js";
import { html } from "./dom.js";
import { redraw, redrawIn } from "./screen.js";

const SHOWN_MS = 6000;

let notice = { text: "", until: 0, isFailure: false };

/** @param {string} text */
export function announce(text, isFailure = false) {
  notice = { text, until: performance.now() + SHOWN_MS, isFailure };
  redraw();
}

/** Once the user tries something else, the last failure would seem to be about that. */
export function dismissFailure() {
  if (notice.isFailure) notice.until = 0;
}

export function drawNotice() {
  const leftMs = notice.until - performance.now();
  if (leftMs > 0) redrawIn(leftMs);
  return html("div", { class: "notice", role: "alert" }, leftMs > 0 && notice.text);
}

/** @param {unknown} error */
export function explain(error) {
  if (!(error instanceof ApiError)) return say.unreadable;
  if (error.code === "stale_revision") return say.movedOn;
  // A layout's refusal begins with its reason, for programs.
  return error.code === "invalid_layout" ? error.message.replace(/^\w+: /, "") : error.message;
}

/** @param {unknown} error */
export function report(error) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  if (!(error instanceof ApiError)) console.error(error);
  announce(explain(error), true);
}

/** @type {(text: string) => import("./dom.js").Sketch} */
export const drawFailure = (text) =>
  html(
    "section",
    { class: "card failure" },
    html("h1", {}, text),
    html("a", { class: "button", href: "#/" }, say.home),
  );

/** @type {(source: {error: unknown}) => import("./dom.js").Sketch} In place of what has not come yet. */
export const drawWait = ({ error }) => html("p", { class: "empty" }, error ? explain(error) : say.loading);

/** @import { Clock, Seat } from "../api/types.js" */
import { msUntil, serverNow } from "../api/server-time.js";
import { say } from "../text/language.js";
import { classes, html } from "../ui/dom.js";
import { redrawIn } from "../ui/screen.js";

const LOW_TIME_MS = 10000;
const DAY_S = 86400;

/** @param {number} ms */
function clockFace(ms) {
  const seconds = Math.ceil(ms / 1000);
  if (seconds >= 2 * DAY_S) return say.days(Math.floor(seconds / DAY_S));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const twoDigits = (/** @type {number} */ count) => String(count).padStart(2, "0");
  return `${hours ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(seconds % 60)}`;
}

/** @param {number} ms The face of a time that is running, which is drawn again when it changes. */
export function runningFace(ms) {
  if (ms > 0) redrawIn((ms % 1000 || 1000) + 5);
  return clockFace(ms);
}

/** @type {(clock: Clock, seat: Seat) => import("../ui/dom.js").Sketch} */
export function drawClock(clock, seat) {
  const { initial_ms: initial, move_ms: moveLimit, byoyomi_ms: period } = clock.seats?.[seat] ?? clock;
  const isRunning = clock.running.includes(seat);
  let ms = clock.remaining_ms[seat] - (isRunning ? Math.max(0, serverNow() - Date.parse(clock.at)) : 0);
  let periods = clock.periods_left?.[seat] ?? 0;
  for (; ms <= 0 && periods > 0; periods--) ms += period ?? 0;
  ms = Math.max(0, ms);
  const turnMs =
    initial && moveLimit && (isRunning && clock.flag_at ? msUntil(clock.flag_at) : Math.min(moveLimit, ms));
  const face = isRunning ? runningFace : clockFace;
  const isLow = periods === 0 && (typeof turnMs === "number" ? turnMs : ms) < LOW_TIME_MS;
  return html(
    "div",
    { class: classes("clock", isRunning && "running", isLow && "low"), role: "timer" },
    typeof turnMs === "number" && html("small", {}, face(turnMs)),
    periods > 0 && html("small", {}, `+${periods}×${(period ?? 0) / 1000}`),
    face(ms),
  );
}

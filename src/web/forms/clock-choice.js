/** @import { Schemas } from "../api/types.js" */
import { say } from "../text/language.js";
import { describeClock } from "../text/terms.js";
import { field, select, textField } from "../ui/fields.js";

/** @typedef {Schemas["SeatClock"]} Control */

const [SECOND, MINUTE, DAY] = [1000, 60000, 86400000];
const CUSTOM = "custom";

/** @type {Record<string, Control | null>} */
const PRESETS = {
  none: null,
  blitz: { initial_ms: 3 * MINUTE, increment_ms: 2 * SECOND },
  rapid: { initial_ms: 10 * MINUTE, increment_ms: 5 * SECOND },
  classical: { initial_ms: 30 * MINUTE, increment_ms: 20 * SECOND },
  move: { move_ms: 30 * SECOND },
  both: { initial_ms: 15 * MINUTE, move_ms: MINUTE },
  byoyomi: { initial_ms: 10 * MINUTE, byoyomi_ms: 30 * SECOND, periods: 3 },
  daily: { move_ms: DAY },
};

export const USUAL_CLOCK = PRESETS.rapid;

export class ClockChoice {
  #custom = { minutes: "10", seconds: "30", periods: "3" };
  /** @type {keyof typeof say.overtimes} */
  #overtime = "increment_ms";
  #preset;
  #isNeeded;

  /** @param {boolean} isNeeded Whether there must be a clock. */
  constructor(isNeeded) {
    this.#isNeeded = isNeeded;
    this.#preset = isNeeded ? "rapid" : "none";
  }

  /** @returns {Control | null} */
  get control() {
    if (this.#preset !== CUSTOM) return PRESETS[this.#preset];
    const { minutes, seconds, periods } = this.#custom;
    return {
      initial_ms: Math.round(Number(minutes) * MINUTE) || undefined,
      [this.#overtime]: Number(seconds) * SECOND || undefined,
      periods: this.#overtime === "byoyomi_ms" ? Number(periods) : undefined,
    };
  }

  /** @param {string} label */
  draw(label) {
    const presets = Object.entries(PRESETS).filter(([, control]) => control || !this.#isNeeded);
    /** @type {[string, string][]} */
    const choices = presets.map(([id, control]) => [id, describeClock(control)]);
    const list = select([...choices, [CUSTOM, say.customClock]], this.#preset, (id) => (this.#preset = id));
    return [field(label, list), this.#preset === CUSTOM && this.#drawCustom()];
  }

  #drawCustom() {
    const isIncrement = this.#overtime === "increment_ms";
    const overtimes = /** @type {[keyof typeof say.overtimes, string][]} */ (Object.entries(say.overtimes));
    /** @type {(name: "minutes" | "seconds" | "periods", min: number, max: number, step?: number) => import("../ui/dom.js").Child} */
    const number = (name, min, max, step) =>
      textField(say.clockParts[name], this.#custom, name, { type: "number", required: true, min, max, step });
    return [
      number("minutes", isIncrement ? 0.5 : 0, 43200, 0.5),
      field(
        say.overtime,
        select(overtimes, this.#overtime, (kind) => (this.#overtime = kind)),
      ),
      number("seconds", isIncrement ? 0 : 1, 3600),
      this.#overtime === "byoyomi_ms" && number("periods", 1, 100),
    ];
  }
}

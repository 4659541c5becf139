// Clocks are stamped with the server's time. This device's may be minutes off, or be changed, so only its stopwatch is used.

let offsetMs = -Infinity;

/**
 * Every stamp is a little old when it arrives, so the largest offset seen is the truest.
 * @param {string | null} stamp
 */
export function noteServerTime(stamp) {
  if (stamp) offsetMs = Math.max(offsetMs, Date.parse(stamp) - performance.now());
}

export function serverNow() {
  return Number.isFinite(offsetMs) ? performance.now() + offsetMs : Date.now();
}

/** @type {(time: string) => number} */
export const msUntil = (time) => Math.max(0, Date.parse(time) - serverNow());

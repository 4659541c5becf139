// Clocks are stamped with the server's time, and this device's may be minutes off.

let offsetMs = -Infinity;

/**
 * Every stamp is a little old when it arrives, so the largest offset seen is the truest.
 * @param {string | null} stamp
 */
export function noteServerTime(stamp) {
  if (stamp) offsetMs = Math.max(offsetMs, Date.parse(stamp) - Date.now());
}

export function serverNow() {
  return Date.now() + (Number.isFinite(offsetMs) ? offsetMs : 0);
}

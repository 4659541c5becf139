/** @import { LiveSession } from "../api/live-session.js" */
/** @import { State, View } from "../api/types.js" */
import { network } from "../api/http.js";
import { getSession } from "../api/sessions.js";
import { Latest } from "../ui/latest.js";

/** Looking at a session's earlier positions while it goes on. */
export class Hindsight {
  /** @type {number | undefined} Absent while the latest is on show. */
  #ply;
  /** @type {Latest<View>} */
  #earlier = new Latest();
  /** @type {State} */
  #shown;
  #live;

  /** @param {LiveSession} live */
  constructor(live) {
    this.#live = live;
    this.#shown = live.view;
  }

  /** The one that is wanted, whose position may not have come yet. */
  get ply() {
    return Math.min(this.#ply ?? Infinity, this.#live.view.ply);
  }

  get isLookingBack() {
    return this.ply < this.#live.view.ply;
  }

  get state() {
    const { view, access } = this.#live;
    const { ply } = this;
    if (!this.isLookingBack) return (this.#shown = view);
    const question = [view.moves.slice(0, ply), view.status];
    return (this.#shown = this.#earlier.get(question, (signal) => getSession(access, { ply }, signal)) ?? this.#shown);
  }

  /** @param {number} ply */
  goTo(ply) {
    this.#ply = ply < this.#live.view.ply ? Math.max(0, ply) : undefined;
  }

  /** @param {number} plies Steps do not pile up while the network is down. */
  step(plies) {
    if (!network.isStruggling || this.#shown.ply === this.ply || plies === Infinity) this.goTo(this.ply + plies);
  }
}

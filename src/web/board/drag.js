/** @import { Place } from "./projection.js" */
import { UNIT } from "./projection.js";

/** A press that wanders less than this is a tap. */
const SLACK = UNIT * 0.4;

/** Tells a drag from a tap. */
export class Drag {
  /** @type {{point: string, place: Place} | undefined} The piece in the air, and where it is. */
  lifted;
  /** Whether the last press was a drag, and so its click is none. */
  hasLifted = false;
  /** @type {{point: string, place: Place} | undefined} */
  #pressed;

  get isHeld() {
    return Boolean(this.#pressed);
  }

  /** @type {(point: string | undefined, place: Place) => void} With no point, nothing there can be dragged. */
  begin(point, place) {
    this.#pressed = point ? { point, place } : undefined;
    this.hasLifted = false;
  }

  /** @type {(place: Place) => string | undefined} The piece's point, at the moment when it is lifted. */
  move(place) {
    if (!this.#pressed) return undefined;
    const { point, place: start } = this.#pressed;
    const isLifting = !this.hasLifted && Math.hypot(place.x - start.x, place.y - start.y) > SLACK;
    this.hasLifted ||= isLifting;
    if (this.hasLifted) this.lifted = { point, place };
    return isLifting ? point : undefined;
  }

  /** The point of the piece that was in the air. */
  end() {
    const point = this.lifted?.point;
    this.#pressed = this.lifted = undefined;
    return point;
  }
}

/** @import { Geometry } from "../api/types.js" */

/** The distance between columns, in the picture's own units. */
export const UNIT = 56;
const MARGIN = 54;

/** @typedef {{x: number, y: number}} Place */

/** Where a board's points fall in the picture, once it is turned towards the viewer. */
export class Projection {
  /**
   * @param {Geometry} geometry
   * @param {number} quarterTurns Clockwise.
   */
  constructor(geometry, quarterTurns) {
    this.geometry = geometry;
    this.quarterTurns = quarterTurns % 4;
    this.isSideways = quarterTurns % 2 === 1;
    const [across, down] = this.isSideways ? [geometry.height, geometry.width] : [geometry.width, geometry.height];
    this.width = across * UNIT + 2 * MARGIN;
    this.height = down * UNIT + 2 * MARGIN;
    this.places = new Map(geometry.points.map((spot) => [spot.id, this.project(spot)]));
  }

  /** @type {(place: Place) => Place} */
  project({ x, y }) {
    const { width, height } = this.geometry;
    const turned = [
      { x, y },
      { x: height - y, y: x },
      { x: width - x, y: height - y },
      { x: y, y: width - x },
    ][this.quarterTurns];
    return { x: MARGIN + turned.x * UNIT, y: MARGIN + turned.y * UNIT };
  }

  /** @param {string} point */
  place(point) {
    return this.places.get(point) ?? { x: 0, y: 0 };
  }

  /** @type {(place: Place) => string | undefined} */
  pointAt({ x, y }) {
    const isNear = (/** @type {Place} */ place) => Math.max(Math.abs(place.x - x), Math.abs(place.y - y)) <= UNIT / 2;
    return [...this.places].find(([, place]) => isNear(place))?.[0];
  }

  /**
   * The point that an arrow key leads to: the nearest one that way, straight ahead if there is one.
   * @param {string} point
   * @param {Place} direction
   */
  neighbour(point, direction) {
    const from = this.place(point);
    let best = { point, cost: Infinity };
    for (const [other, { x, y }] of this.places) {
      const ahead = (x - from.x) * direction.x + (y - from.y) * direction.y;
      const aside = Math.abs((x - from.x) * direction.y + (y - from.y) * direction.x);
      const cost = ahead + 5 * aside;
      if (ahead > 0 && cost < best.cost) best = { point: other, cost };
    }
    return best.point;
  }
}

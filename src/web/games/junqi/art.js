// Junqi's tiles, homes and stations.

/** @import { Spot } from "../../api/types.js" */
/** @import { Projection } from "../../board/projection.js" */
/** @import { PieceArt } from "../kits.js" */
/** @import { Sketch } from "../../ui/dom.js" */
import { boxAround } from "../../board/ground.js";
import { UNIT } from "../../board/projection.js";
import { circle, path, placed, slab, words } from "../../board/shapes.js";
import { language } from "../../text/language.js";

const BURST = "M0 -13L3 -6L10 -9L7 -2L13 2L6 5L7 12L0 7L-7 12L-6 5L-13 2L-7 -2L-10 -9L-3 -6Z";

/** @type {(face: string, symbol: string) => string} One sign for a rank, where there is no room for more: 司, 雷, 旗. */
export const initialOf = (face, symbol) => (language === "zh" ? face["1MF".includes(symbol) ? 1 : 0] : symbol);

/** @type {PieceArt} */
export const tiles = {
  outline: (name, growth = 0) => slab(name, 50 + 2 * growth, 40 + 2 * growth),
  drawTop({ face, symbol = "", isHidden }) {
    if (isHidden) return [tiles.outline("back", -6)];
    const initial = words("initial", initialOf(face, symbol));
    if (language === "zh") return [words("face", face), initial];
    // Ranks decide battles, and not everyone can read them.
    return [placed({ x: 0, y: -5 }, words("face", face)), placed({ x: 0, y: 12.5 }, words("rank", symbol)), initial];
  },
};

/** @param {Projection} projection */
export function drawHomes(projection) {
  const { points } = projection.geometry;
  return [...new Set(points.flatMap((spot) => spot.home ?? []))].map((seat) => {
    const spots = points.filter((spot) => spot.home === seat);
    return boxAround(projection, `home seat-${seat}`, spots, UNIT / 2 + 1);
  });
}

/** @type {(spot: Spot) => Sketch[]} */
export function drawStation({ kind }) {
  switch (kind) {
    case "centre":
      return [slab("station", 34, 34), circle("station hub", 9)];
    case "camp":
      return [circle("station camp", 23), words("legend", "行营")];
    case "headquarters":
      return [slab("station headquarters", 55, 52), words("legend", "大本营")];
    default:
      return [slab("station", 36, 26)];
  }
}

export const drawBurst = () => [placed({ x: 21, y: -19 }, path("", BURST))];

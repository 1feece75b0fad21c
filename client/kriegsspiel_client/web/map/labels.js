// Names, at one size whatever the scale, each where it covers no block and no other name.

import { svg } from "../base/dom.js";
import { shortened } from "../base/format.js";

/**
 * @typedef {object} Name
 * @property {string} text
 * @property {number} x
 * @property {number} y
 * @property {"objective" | "place" | "unit"} sort
 * @property {number} rank
 * @property {string} [colour]
 */

const SIZES = { objective: 14, place: 13, unit: 11 };
const ALWAYS = 50;
const MOST = 220;

/** @param {number[]} a @param {number[]} b */
const overlap = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];

/**
 * @param {Name[]} names
 * @param {number[][]} blocks The middle of each.
 * @param {import("./viewport.js").Viewport} viewport
 */
export function placeLabels(names, blocks, { box, scale, extent }) {
  const spare = 250 / scale;
  const near = (/** @type {number} */ x, /** @type {number} */ y) =>
    x > box[0] - spare && x < box[2] + spare && y > box[1] - spare && y < box[3] + spare;
  const troops = blocks
    .filter(([x, y]) => near(x, y))
    .map(([x, y]) => [x - 12, y - 10, x + 12, y + 10]);
  /** @type {number[][]} */
  const written = [];
  const least = scale < 0.3 ? 20 : scale < 0.85 ? 10 : 0;
  const wanted = names.filter(({ x, y, rank }) => rank >= least && near(x, y));
  return wanted
    .sort((a, b) => b.rank - a.rank)
    .slice(0, MOST)
    .flatMap(({ text, x, y, sort, rank, colour }) => {
      const words = shortened(text, 26);
      const size = (SIZES[sort] * (scale < 0.45 ? 0.85 : 1)) / scale;
      const half = words.length * size * (sort === "objective" ? 0.28 : 0.26) + size / 5;
      const [aside, over] = [half + 19, 14 + size / 2];
      const spots = [
        [0, over],
        [0, -over],
        [aside, 0],
        [-aside, 0],
        [half, over],
        [-half, -over],
        [-half, over],
        [half, -over],
        ...(rank >= ALWAYS
          ? [
              [0, over + size * 1.2],
              [0, -over - size * 1.2],
            ]
          : []),
      ]
        .map(([east, south]) => [
          Math.max(half + 18, Math.min(x + east, extent[0] - half - 18)),
          y + south,
        ])
        .map(([u, v]) => [u - half, v - size / 2, u + half, v + size / 2])
        .filter((spot) => !written.some((other) => overlap(spot, other)));
      const clear = spots.find((spot) => !troops.some((other) => overlap(spot, other)));
      const spot = clear ?? (rank >= ALWAYS ? spots[0] : undefined);
      if (!spot) return [];
      written.push(spot);
      const look = { class: sort, fill: colour, "font-size": size, "stroke-width": size / 4 };
      return [svg("text", { x: spot[0] + half, y: spot[3] - size * 0.2, ...look }, words)];
    });
}

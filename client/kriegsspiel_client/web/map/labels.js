// Names, at one size whatever the scale, each where it covers no block and no other name.

import { svg } from "../base/dom.js";
import { shortened } from "../base/format.js";
import { clamp, WIDTH } from "./hexes.js";

/** @typedef {import("./hexes.js").Point} Point */
/**
 * @typedef {object} Name
 * @property {string} text
 * @property {Hex} at Where the thing that it names is.
 * @property {string} named The id of its unit or contact, or the name of its place.
 * @property {number} x
 * @property {number} y
 * @property {"objective" | "place" | "feature" | "unit"} sort
 * @property {number} rank
 * @property {string} [colour]
 * @property {boolean} [tucked] It keeps between the rows, so that each hex can still be tapped.
 * @property {Point[]} [course] For a ridge, a road or a river.
 */
/** @typedef {{name: Name, element: SVGTextElement}} Label */

const SIZES = { objective: 14, place: 13, feature: 13, unit: 11 };
const ALWAYS = 50;
const MOST = 220;
const TRIES = 24;

/** @param {number[]} a @param {number[]} b */
const overlap = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];

/**
 * The ways to write a name along a course: on it or beside it, and nearest to `from` first. Each
 * has its middle, its slope in degrees, and boxes that cover it.
 * @param {Point[]} course @param {Point} from @param {number} length @param {number} size
 */
function* alongside(course, [east, south], length, size) {
  const reach = Math.max(1, Math.round(length / WIDTH / 2));
  const away = (/** @type {number} */ n) => Math.hypot(course[n][0] - east, course[n][1] - south);
  for (const n of [...course.keys()].sort((a, b) => away(a) - away(b)).slice(0, TRIES)) {
    const [a, b] = course[Math.max(0, n - reach)];
    const [c, d] = course[Math.min(course.length - 1, n + reach)];
    const slope = Math.abs(c - a) < 1 ? -Math.PI / 2 : Math.atan((d - b) / (c - a));
    const [p, q] = [Math.cos(slope), Math.sin(slope)];
    for (const aside of [size / 2 + 6, -size / 2 - 6, size / 2 + 20, -size / 2 - 20]) {
      const [x, y] = [course[n][0] + aside * q, course[n][1] - aside * p];
      const boxes = Array.from({ length: Math.ceil(length / size) + 1 }, (_, step) => {
        const along = Math.min(step * size, length) - length / 2;
        const [u, v] = [x + along * p, y + along * q];
        return [u - size / 2, v - size / 2, u + size / 2, v + size / 2];
      });
      yield { x, y, degrees: (slope * 180) / Math.PI, boxes };
    }
  }
}

/**
 * @param {Name[]} names
 * @param {number[][]} blocks The middle of each.
 * @param {import("./viewport.js").Viewport} viewport
 * @returns {Label[]}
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
  const wanted = names.filter(
    ({ x, y, rank, course }) => rank >= least && (course ?? [[x, y]]).some(([u, v]) => near(u, v)),
  );
  const isClear = (/** @type {number[]} */ spot) =>
    spot[0] > 0 &&
    spot[1] > 0 &&
    spot[2] < extent[0] &&
    spot[3] < extent[1] &&
    ![troops, written].some((all) => all.some((other) => overlap(spot, other)));
  return wanted
    .sort((a, b) => b.rank - a.rank)
    .slice(0, MOST)
    .flatMap((name) => {
      const { text, x, y, sort, rank, colour, course, tucked } = name;
      const words = shortened(text, 26);
      const size = (SIZES[sort] * (scale < 0.45 ? 0.85 : 1)) / scale;
      const look = { class: sort, fill: colour, "font-size": size, "stroke-width": size / 4 };
      if (course) {
        /** @type {Point} */
        const from = near(x, y) ? [x, y] : [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2];
        for (const way of alongside(course, from, words.length * size * 0.68, size)) {
          if (!way.boxes.every(isClear)) continue;
          written.push(...way.boxes);
          const transform = `translate(${way.x} ${way.y}) rotate(${way.degrees})`;
          return [{ name, element: svg("text", { y: size * 0.3, transform, ...look }, words) }];
        }
      }
      const half =
        words.length * size * (course ? 0.34 : sort === "objective" ? 0.28 : 0.26) + size / 5;
      const [aside, over] = [half + 19, 14 + size / 2];
      const further = rank >= ALWAYS ? [over + size * 1.2, -over - size * 1.2] : [];
      const spots = [
        [0, over],
        [0, -over],
        [aside, 0],
        [-aside, 0],
        [half, over],
        [-half, -over],
        [-half, over],
        [half, -over],
        ...further.map((south) => [0, south]),
      ]
        .filter(([, south]) => !tucked || Math.abs(south) === over)
        .map(([east, south]) => [clamp(x + east, half + 18, extent[0] - half - 18), y + south])
        .map(([u, v]) => [u - half, v - size / 2, u + half, v + size / 2])
        .filter((spot) => !written.some((other) => overlap(spot, other)));
      const clear = spots.find((spot) => !troops.some((other) => overlap(spot, other)));
      const spot = clear ?? (rank >= ALWAYS ? spots[0] : undefined);
      if (!spot) return [];
      written.push(spot);
      const place = { x: spot[0] + half, y: spot[3] - size * 0.2 };
      return [{ name, element: svg("text", { ...place, ...look }, words) }];
    });
}

/** The name that is written over a point. @param {Label[]} labels @param {Point} point */
export function nameAt(labels, [east, south]) {
  return labels.find(({ element }) => {
    const turned = element.transform.baseVal.consolidate()?.matrix.inverse();
    const { x, y } = new DOMPoint(east, south).matrixTransform(turned);
    const box = element.getBBox();
    return x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;
  })?.name;
}

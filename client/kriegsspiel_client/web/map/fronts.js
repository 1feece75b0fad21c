// Fronts, as a staff map has them: ticks on one that is held, and arrows on one to be attacked.

import { svg } from "../base/dom.js";
import { centre, WIDTH } from "./hexes.js";

/** @typedef {import("./hexes.js").Point} Point */

/** From the middle of its hexes, so that it runs clear of the troops who stand on them. */
const CLEAR = 0.55 * WIDTH;

/** @param {Point} a @param {Point} b @param {number} share @returns {Point} */
const between = ([x, y], [u, v], share) => [x + (u - x) * share, y + (v - y) * share];

/** A line along some hexes, without their zigzag. It goes half a hex past each end. @param {Hex[]} hexes */
export function smoothed(hexes) {
  let points = hexes.map(centre);
  let passes = 0;
  for (; passes < 2 && points.length > 2; passes++) {
    const rough = points;
    points = rough.slice(1).map((point, n) => between(rough[n], point, 0.5));
  }
  if (points.length < 2) return points;
  const past = -(passes + 1) / 2;
  const [last, before] = points.toReversed();
  return [between(points[0], points[1], past), ...points, between(last, before, past)];
}

/** @param {Front} front @param {boolean} attacked @param {string} colour */
export function frontLine({ hexes, towards }, attacked, colour) {
  const [[x, y], [u, v]] = [hexes[hexes.length >> 1], towards].map(centre);
  const half = WIDTH / 2 / (Math.hypot(u - x, v - y) || 1);
  const [east, south] = [(u - x) * half, (v - y) * half];
  /** @type {Point[]} */
  const across = [
    [x + south, y - east],
    [x - south, y + east],
  ];
  const points = hexes.length > 1 ? smoothed(hexes) : across;
  /** A point so far forward of the nth, and so far to its right. @param {number} n @param {number} ahead */
  const beside = (n, ahead, right = 0) => {
    const [[a, b], [c, d]] = [points[n - 1] ?? points[n], points[n + 1] ?? points[n]];
    const length = Math.hypot(c - a, d - b) || 1;
    const [p, q] = [(c - a) / length, (d - b) / length];
    return [points[n][0] + ahead * q + right * p, points[n][1] - ahead * p + right * q];
  };
  const off = attacked ? -CLEAR : CLEAR;
  const signs = points.map((_, n) =>
    attacked
      ? `M${beside(n, off - 15)}L${beside(n, off - 1)}M${beside(n, off - 7, -4.5)}L${beside(n, off - 1)}L${beside(n, off - 7, 4.5)}`
      : `M${beside(n, off)}L${beside(n, off + 7)}`,
  );
  const d = `M${points.map((_, n) => beside(n, off)).join("L")}${signs.join("")}`;
  return svg("path", { d, class: `line ${attacked ? "attacked" : "held"}`, stroke: colour });
}

/** One that an order draws. @param {Hex[]} hexes Its ends, and any bends. @param {string} colour */
export function orderedLine(hexes, colour) {
  const points = hexes.map(centre);
  const ends = [points[0], points[points.length - 1]].map(([cx, cy]) =>
    svg("circle", { cx, cy, r: 4.5, fill: colour }),
  );
  const d = `M${points.join("L")}`;
  return svg("g", {}, svg("path", { d, class: "line ordered", stroke: colour }), ends);
}

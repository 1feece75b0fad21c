// Lines drawn over the map: routes, couriers, fire, reach, and the ground that is out of sight.

import { svg } from "../base/dom.js";
import { centre, corners, RADIUS, WIDTH } from "./hexes.js";

/** @typedef {import("./hexes.js").Point} Point */

/** A curve by way of some hexes. @param {Hex[]} hexes */
function curve(hexes) {
  const points = hexes.map(centre);
  const bends = points.slice(1, -1).map(([x, y], n) => {
    const [u, v] = points[n + 2];
    return `Q${x} ${y} ${(x + u) / 2} ${(y + v) / 2}`;
  });
  return `M${points[0]}${bends.join("")}L${points.at(-1)}`;
}

/** @param {Hex[]} hexes @param {string} sort @param {string} [colour] */
export const line = (hexes, sort, colour) =>
  svg("path", { d: curve(hexes), class: `line ${sort}`, stroke: colour });

/** @param {Hex[]} hexes @param {string} sort @param {string} colour */
export function arrow(hexes, sort, colour, d = "M6 0L-9-7L-6 0L-9 7Z") {
  const [[u, v], [x, y]] = [hexes[0], ...hexes].slice(-2).map(centre);
  const turn = (Math.atan2(y - v, x - u) * 180) / Math.PI;
  const transform = `translate(${x} ${y}) rotate(${turn})`;
  const head = svg("path", { d, class: "head", fill: colour, stroke: colour, transform });
  return svg("g", {}, line(hexes, sort, colour), head);
}

/** @param {Hex} at @param {string} colour @param {boolean} waylaid */
export function courier(at, colour, waylaid = false) {
  const [x, y] = centre(at);
  const d = `M-7-5h14v10h-14zl7 6l7-6${waylaid ? "M-11-11L11 11M11-11L-11 11" : ""}`;
  const transform = `translate(${x - 8} ${y + 9})`;
  return svg("path", { d, class: "courier", stroke: colour, transform });
}

/** @param {Hex} at @param {string} sort @param {string} [colour] */
export const outline = (at, sort, colour) =>
  svg("path", { d: `M${corners(at).join("L")}Z`, class: `line ${sort}`, stroke: colour });

/** Around all that is within so many steps. @param {Hex} at @param {number} steps @param {string} sort @param {string} [colour] */
export function ring(at, steps, sort, colour) {
  const d = `M${corners(at, (steps + 0.5) * WIDTH, 0).join("L")}Z`;
  return svg("path", { d, class: `line ${sort}`, stroke: colour });
}

/** @param {Point} extent @param {[number, number, number][]} seen Rows, each with a first and last column. */
export function veil([width, height], seen) {
  const holes = seen.map(([row, first, last]) => {
    const [x, y] = centre([first, row]);
    const teeth = last - first + 1;
    const edge = (/** @type {number} */ way) =>
      `l${(way * WIDTH) / 2} ${(-way * RADIUS) / 2}l${(way * WIDTH) / 2} ${(way * RADIUS) / 2}`.repeat(
        teeth,
      );
    return `M${x - WIDTH / 2} ${y - RADIUS / 2}${edge(1)}v${RADIUS}${edge(-1)}z`;
  });
  return svg("path", { d: `M0 0H${width}V${height}H0Z${holes.join("")}`, class: "veil" });
}

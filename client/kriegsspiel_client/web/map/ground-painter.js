// Paints one square of the ground, layer by layer.

import { centre, corners, extent, MARGIN, neighbours, ROW, scatter, WIDTH } from "./hexes.js";
import { drawRelief } from "./hill-shading.js";
import { Network, Walls } from "./terrain-grid.js";
import { SIGNS, WASHES } from "./terrain-symbols.js";

/** @typedef {import("./terrain-grid.js").TerrainGrid} TerrainGrid */
/** @typedef {import("./hexes.js").Point} Point */
/** @typedef {CanvasRenderingContext2D} Pen */

const PAPER = "#f3ead0";
const WATER = "#a9cbd6";
const FLOOR = "#e2cfa8";

/** @param {TerrainGrid} grid @param {import("./hill-shading.js").Square} square */
function hexesIn(grid, { x, y, size }) {
  const first = grid.clamped([Math.floor(x / WIDTH) - 2, Math.floor(y / ROW) - 2]);
  const last = grid.clamped([Math.ceil((x + size) / WIDTH) + 2, Math.ceil((y + size) / ROW) + 2]);
  /** @type {Hex[]} */
  const hexes = [];
  for (let row = first[1]; row <= last[1]; row++) {
    for (let col = first[0]; col <= last[0]; col++) hexes.push([col, row]);
  }
  return hexes;
}

/** @param {Pen} pen @param {Path2D} path @param {[string, number][]} inks Each over the last. */
function stroke(pen, path, ...inks) {
  for (const [colour, width] of inks) {
    pen.strokeStyle = colour;
    pen.lineWidth = width;
    pen.stroke(path);
  }
}

/** @param {Point[][]} shapes */
const outlines = (shapes) => new Path2D(shapes.map((points) => `M${points.join("L")}Z`).join(""));

/** @param {Pen} pen @param {TerrainGrid} grid @param {Hex[]} hexes */
function washes(pen, grid, hexes) {
  const colourOf = (/** @type {Hex} */ hex) =>
    grid.has(hex) && (grid.terrain(hex).colour ?? WASHES[grid.sort(hex) ?? "open"]);
  for (const hex of hexes) {
    const colour = colourOf(hex);
    if (!colour) continue;
    const joined = [hex, ...neighbours(hex).slice(0, 3)].filter(
      (each) => colourOf(each) === colour,
    );
    const [x, y] = centre(hex);
    const path = new Path2D(joined.map((each) => `M${x + 0.1} ${y}L${centre(each)}`).join(""));
    stroke(pen, path, [colour, 42 + 5 * scatter(hex)()]);
  }
}

/** Wherever three hexes of water touch, it is a lake. @param {Pen} pen @param {TerrainGrid} grid @param {Hex[]} hexes */
function waters(pen, grid, hexes) {
  const rivers = new Network(grid, (hex) => ["water", "bridge"].includes(grid.sort(hex) ?? ""));
  const lakes = hexes.filter(rivers.has).flatMap((hex) => {
    const around = neighbours(hex);
    const threes = [0, 1].map((side) => [hex, around[side], around[side + 1]]);
    return threes.filter((three) => three.every(rivers.has)).map((three) => three.map(centre));
  });
  const [path, pools] = [rivers.path(hexes), outlines(lakes)];
  const width = grid.close ? 34 : grid.ground.hex_metres > 500 ? 8 : 15;
  stroke(pen, pools, ["#4c7d92", 30]);
  stroke(pen, path, ["#4c7d92", width + 2], [WATER, width]);
  stroke(pen, pools, [WATER, 28]);
  pen.fillStyle = WATER;
  pen.fill(pools);
}

/** @param {Pen} pen @param {TerrainGrid} grid @param {Hex[]} hexes */
function roads(pen, grid, hexes) {
  const network = new Network(grid, (hex) => grid.terrain(hex).road);
  const bridges = hexes.filter((hex) => grid.sort(hex) === "bridge");
  const path = network.path(hexes);
  const width = grid.close ? 26 : 3.2;
  pen.lineCap = "butt";
  stroke(pen, network.path(bridges), ["#3d2f22", width + 7], [PAPER, width + 3.5]);
  pen.lineCap = "round";
  stroke(pen, path, [grid.close ? "#b9a67e" : "#5f4728", width + 1.8], ["#ecd9a4", width]);
}

/** @param {Pen} pen @param {TerrainGrid} grid @param {Hex[]} hexes */
function buildings(pen, grid, hexes) {
  const those = (/** @type {string} */ sort) => hexes.filter((hex) => grid.sort(hex) === sort);
  const walls = new Walls(grid, ["wall", "window", "door", "doorway"]);
  pen.fillStyle = FLOOR;
  for (const [x, y] of those("floor").map((hex) => walls.node(hex))) {
    pen.fillRect(x - WIDTH, y - ROW, 2 * WIDTH, 2 * ROW);
  }
  pen.fillStyle = "#c99874";
  pen.fill(outlines(those("roof").map((hex) => corners(hex))));
  const fences = new Walls(grid, ["fence"]);
  stroke(pen, fences.path(hexes), ["#6d5b40", 7], ["#cbbb9a", 4.5]);
  pen.lineCap = "butt";
  pen.lineJoin = "miter";
  stroke(pen, walls.path(those("wall")), ["#54463a", 11]);
  stroke(pen, walls.path(those("window")), ["#54463a", 10], ["#cfe4ea", 6]);
  stroke(pen, walls.path(those("door")), ["#54463a", 8], ["#b9803c", 5.5]);
  pen.setLineDash([3, 4]);
  stroke(pen, walls.path(those("doorway")), ["#8a6234", 2]);
  pen.setLineDash([]);
  pen.lineCap = pen.lineJoin = "round";
}

/** @param {Pen} pen @param {TerrainGrid} grid @param {Hex[]} hexes */
function signs(pen, grid, hexes) {
  for (const hex of hexes) {
    const sign = SIGNS[grid.sort(hex) ?? "open"];
    if (!sign) continue;
    pen.save();
    pen.translate(...centre(hex));
    sign(pen, scatter(hex));
    pen.restore();
  }
}

/** @param {Pen} pen @param {Hex[]} hexes @param {string} colour */
function hexLines(pen, hexes, colour) {
  const edges = hexes.map((hex) => `M${corners(hex, undefined, -0.5).slice(0, 4).join("L")}`);
  stroke(pen, new Path2D(edges.join("")), [colour, 0.7]);
}

/**
 * @param {Pen} pen @param {TerrainGrid} grid @param {import("./hill-shading.js").Square} square
 * @param {number} scale @param {ImageBitmap | null} picture
 */
export function paintGround(pen, grid, square, scale, picture) {
  const [width, height] = extent(grid.ground);
  const hexes = hexesIn(grid, square);
  const frame = new Path2D();
  frame.rect(MARGIN, MARGIN, width - 2 * MARGIN, height - 2 * MARGIN);
  pen.setTransform(scale, 0, 0, scale, -square.x * scale, -square.y * scale);
  pen.lineCap = pen.lineJoin = "round";
  pen.fillStyle = PAPER;
  pen.fillRect(0, 0, width, height);
  pen.save();
  pen.clip(frame);
  if (picture) {
    pen.drawImage(picture, MARGIN, MARGIN, width - 2 * MARGIN, height - 2 * MARGIN);
    if (scale >= 0.5) hexLines(pen, hexes, "rgb(40 30 20 / 30%)");
  } else {
    washes(pen, grid, hexes);
    drawRelief(pen, grid, square, scale);
    if (scale >= 1) hexLines(pen, hexes, "rgb(90 70 40 / 10%)");
    waters(pen, grid, hexes);
    roads(pen, grid, hexes);
    buildings(pen, grid, hexes);
    if (scale >= 0.25) signs(pen, grid, hexes);
  }
  pen.restore();
  pen.lineJoin = "miter";
  frame.rect(MARGIN - 1.5, MARGIN - 1.5, width - 2 * MARGIN + 3, height - 2 * MARGIN + 3);
  stroke(pen, frame, ["#3d2f22", 0.9]);
  pen.lineWidth = 2.5;
  pen.strokeRect(MARGIN / 2, MARGIN / 2, width - MARGIN, height - MARGIN);
}

// Hills, as a wash lit from the north-west, with hachures down every slope.

import { MARGIN, RADIUS, ROW, WIDTH } from "./hexes.js";

/** @typedef {import("./terrain-grid.js").TerrainGrid} TerrainGrid */
/** @typedef {{x: number, y: number, size: number}} Square */

const REACH = 66;
const BANDS = 3;

/** The height at a point, smoothed over the hexes around it. @param {TerrainGrid} grid @param {number} x @param {number} y */
function heightAt(grid, x, y) {
  const middle = Math.round((y - MARGIN - RADIUS) / ROW) + 1;
  let sum = 0;
  let weights = 0;
  for (let row = middle - 2; row <= middle + 2; row++) {
    const down = MARGIN + RADIUS + (row - 1) * ROW - y;
    const across = (x - MARGIN) / WIDTH + (row & 1 ? 0.5 : 0);
    for (let col = Math.floor(across) - 1; col <= Math.floor(across) + 2; col++) {
      const near = 1 - (((col - across) * WIDTH) ** 2 + down ** 2) / REACH ** 2;
      if (near > 0) {
        sum += near ** 3 * grid.height(col, row);
        weights += near ** 3;
      }
    }
  }
  return sum / weights;
}

class HeightField {
  /** Its grid is the same for every tile, so that they meet. @param {TerrainGrid} grid @param {Square} square @param {number} step */
  constructor(grid, square, step) {
    this.step = step;
    this.x = (Math.floor(square.x / step) - 3) * step;
    this.y = (Math.floor(square.y / step) - 3) * step;
    this.count = Math.ceil(square.size / step) + 8;
    this.heights = Float32Array.from({ length: this.count ** 2 }, (_, n) =>
      heightAt(grid, this.x + (n % this.count) * step, this.y + Math.floor(n / this.count) * step),
    );
  }

  /** Its corners clockwise from the north-west. @param {number} i @param {number} j */
  cell(i, j) {
    const { heights, count } = this;
    const n = j * count + i;
    return [heights[n], heights[n + 1], heights[n + count + 1], heights[n + count]];
  }

  /** @param {number[]} cell */
  slope([a, b, c, d]) {
    return [(b + c - a - d) / (2 * this.step), (c + d - a - b) / (2 * this.step)];
  }
}

/** @param {CanvasRenderingContext2D} pen @param {HeightField} field */
function wash(pen, field) {
  const size = field.count - 1;
  const image = new ImageData(size, size);
  for (let n = 0; n < size * size; n++) {
    const cell = field.cell(n % size, Math.floor(n / size));
    const [east, south] = field.slope(cell);
    const shade = -(east + south) * 900;
    const alpha = (cell[0] + cell[2]) * 4.5 + Math.max(-16, Math.min(46, shade));
    image.data.set([128, 92, 40, alpha + 6], 4 * n);
  }
  const small = document.createElement("canvas");
  small.width = small.height = size;
  small.getContext("2d", { willReadFrequently: true })?.putImageData(image, 0, 0);
  pen.drawImage(small, field.x, field.y, size * field.step, size * field.step);
}

/** Where a level crosses the sides of a cell, as shares of its width. @param {number[]} cell @param {number} level */
function crossings(cell, level) {
  return cell.flatMap((from, side) => {
    const to = cell[(side + 1) % 4];
    if (from < level === to < level) return [];
    const t = (level - from) / (to - from);
    const east = [t, 1, 1 - t, 0][side];
    const south = [0, t, 1, 1 - t][side];
    return [[east, south]];
  });
}

/** @param {CanvasRenderingContext2D} pen @param {HeightField} field */
function hachure(pen, field) {
  const { step, count } = field;
  const strokes = new Path2D();
  for (let n = 0; n < (count - 1) ** 2; n++) {
    const [i, j] = [n % (count - 1), Math.floor(n / (count - 1))];
    const cell = field.cell(i, j);
    const first = Math.ceil(Math.min(...cell) * BANDS - 0.5);
    for (let band = first; band + 0.5 <= Math.max(...cell) * BANDS; band++) {
      const [from, to] = crossings(cell, (band + 0.5) / BANDS);
      if (!to) continue;
      const [east, south] = field.slope(cell);
      const steep = Math.hypot(east, south) || 1;
      const half = Math.min(6, 0.42 / BANDS / steep) / steep;
      const many = Math.round((Math.hypot(to[0] - from[0], to[1] - from[1]) * step) / 3.4);
      for (let each = 0.5; each < many; each++) {
        const x = field.x + (i + from[0] + ((to[0] - from[0]) * each) / many) * step;
        const y = field.y + (j + from[1] + ((to[1] - from[1]) * each) / many) * step;
        strokes.moveTo(x + east * half, y + south * half);
        strokes.lineTo(x - east * half, y - south * half);
      }
    }
  }
  pen.strokeStyle = "rgb(96 66 30 / 36%)";
  pen.lineWidth = 0.7;
  pen.stroke(strokes);
}

/** @param {CanvasRenderingContext2D} pen @param {TerrainGrid} grid @param {Square} square @param {number} scale */
export function drawRelief(pen, grid, square, scale) {
  const field = new HeightField(grid, square, Math.max(10, 5 / scale));
  wash(pen, field);
  if (scale >= 0.5) hachure(pen, field);
}

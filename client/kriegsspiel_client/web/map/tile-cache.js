// The ground, in tiles. Only those in view are painted, so a large map costs no more than a small.

import { div, h } from "../base/dom.js";
import { paintGround } from "./ground-painter.js";
import { extent } from "./hexes.js";

const PIXELS = 384;
const MOST_TILES = 140;

export class TileCache {
  /** @type {Map<string, {canvas: HTMLCanvasElement, level: number}>} */
  #tiles = new Map();
  /** @type {number[][]} Each a level, a column and a row. */
  #wanted = [];
  /** @type {ImageBitmap | null} In place of the drawn ground. */
  picture = null;
  #level = 1;
  #painting = false;

  /** @param {import("./terrain-grid.js").TerrainGrid} grid */
  constructor(grid) {
    this.grid = grid;
    this.element = div("sheet");
  }

  /** The old tiles show until the new are ready. @param {import("./terrain-grid.js").TerrainGrid} grid */
  setGrid(grid) {
    this.grid = grid;
    const old = [...this.#tiles.values()];
    this.#tiles = new Map(old.map(({ canvas }, n) => [`old ${n}`, { canvas, level: 0 }]));
  }

  /** @param {number[]} box Left, top, right and bottom. @param {number} scale */
  cover([left, top, right, bottom], scale) {
    const sharp = scale * Math.min(2, devicePixelRatio);
    const level = 2 ** Math.min(2, Math.ceil(Math.log2(sharp) - 0.2));
    this.#level = level;
    const size = PIXELS / level;
    const [width, height] = extent(this.grid.ground);
    const range = (/** @type {number} */ from, /** @type {number} */ to) => {
      const first = Math.max(0, Math.floor(from / size - 0.5));
      return Array.from({ length: Math.ceil(to / size) - first }, (_, n) => first + n);
    };
    const away = (/** @type {number[]} */ [, i, j]) =>
      Math.hypot((i + 0.5) * size - (left + right) / 2, (j + 0.5) * size - (top + bottom) / 2);
    this.#wanted = range(top, Math.min(height, bottom + size / 2))
      .flatMap((j) => range(left, Math.min(width, right + size / 2)).map((i) => [level, i, j]))
      .sort((a, b) => away(a) - away(b));
    if (!this.#painting) this.#paintSoon();
  }

  #paintSoon() {
    this.#painting = true;
    this.element.dataset.painted = "no";
    requestAnimationFrame(() => {
      const until = performance.now() + 5;
      const missing = this.#wanted.filter((tile) => !this.#tiles.has(String(tile)));
      while (missing.length && performance.now() < until) this.#paint(missing.splice(0, 1)[0]);
      if (missing.length) this.#paintSoon();
      else this.#tidy();
    });
  }

  /** @param {number[]} tile */
  #paint([level, i, j]) {
    const size = PIXELS / level;
    // Each laps over the next, or a hairline would show between them.
    const canvas = h("canvas", { width: PIXELS + 2, height: PIXELS + 2 });
    // Without this, WebKit leaves the tiles blank once the window has narrowed.
    const pen = canvas.getContext("2d", { willReadFrequently: true });
    if (pen) paintGround(pen, this.grid, { x: i * size, y: j * size, size }, level, this.picture);
    const side = `${(PIXELS + 2) / level}px`;
    const place = { left: `${i * size}px`, top: `${j * size}px`, width: side, height: side };
    Object.assign(canvas.style, place);
    this.element.append(canvas);
    this.#tiles.set(String([level, i, j]), { canvas, level });
  }

  #tidy() {
    const wanted = new Set(this.#wanted.map(String));
    for (const [key, { canvas, level }] of this.#tiles) {
      if (level !== this.#level || (this.#tiles.size > MOST_TILES && !wanted.has(key))) {
        canvas.remove();
        this.#tiles.delete(key);
      }
    }
    this.#painting = false;
    this.element.dataset.painted = "yes";
  }
}

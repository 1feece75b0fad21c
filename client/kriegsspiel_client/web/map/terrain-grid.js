// How to draw each hex. It goes by a terrain's properties, so a scenario's own kinds are drawn too.

import { centre, clamp, neighbours, same } from "./hexes.js";

/** @typedef {import("./hexes.js").Point} Point */

/** In hexes this small, walls and houses are drawn at their true size. */
const CLOSE_METRES = 25;

/** @param {Terrain} terrain @param {boolean} close Whether a hex is a few paces wide. */
function sortOf(terrain, close) {
  if (terrain.crossing || (terrain.road && /bridge|ford/.test(terrain.name))) return "bridge";
  if (terrain.hazard === "fire") return "fire";
  if (terrain.hazard === "drowning") return "water";
  if (!terrain.passable && !terrain.obstacle) return "water";
  if (!terrain.passable) return terrain.obstacle > 10 ? "mountain" : "wall";
  if (terrain.swings_to) return terrain.obstacle ? "door" : "doorway";
  if (terrain.aperture) return "window";
  if (terrain.ladder) return "ladder";
  if (terrain.levels) return "roof";
  if (terrain.roofed) return "floor";
  if (terrain.shelter) return "fence";
  if (terrain.light_metres) return "lamp";
  if (terrain.stronghold) return terrain.cover > 2 || close ? "fort" : "town";
  if (terrain.road) return "road";
  if (terrain.conceals) return terrain.low || !terrain.obstacle ? "grass" : "woods";
  if (terrain.difficult) return terrain.cover ? "rough" : "marsh";
  return terrain.cover ? "rough" : "open";
}

/** @typedef {ReturnType<typeof sortOf>} Sort */

export class TerrainGrid {
  /** @param {Briefing} briefing @param {[Hex, string][]} changes */
  constructor({ ground }, changes = []) {
    this.ground = ground;
    /** With any that the umpire has named. */
    this.places = ground.places;
    this.close = ground.hex_metres <= CLOSE_METRES;
    this.symbols = ground.terrain.map((row) => [...row]);
    for (const [[col, row], symbol] of changes) this.symbols[row - 1][col - 1] = symbol;
    this.columns = this.symbols[0].length;
    this.rows = this.symbols.length;
    /** @type {Map<string, Sort>} */
    this.sorts = new Map();
    for (const [symbol, terrain] of Object.entries(ground.legend)) {
      this.sorts.set(symbol, sortOf(terrain, this.close));
    }
  }

  /** @param {Hex} hex */
  has([col, row]) {
    return col > 0 && row > 0 && col <= this.columns && row <= this.rows;
  }

  /** @param {Hex} hex @returns {Hex} */
  clamped([col, row]) {
    return [clamp(col, 1, this.columns), clamp(row, 1, this.rows)];
  }

  /** @param {Hex} hex */
  terrain([col, row]) {
    return this.ground.legend[this.symbols[row - 1][col - 1]];
  }

  /** @param {Hex} hex */
  sort([col, row]) {
    return this.sorts.get(this.symbols[row - 1]?.[col - 1]);
  }

  /** Beyond the edge, the ground goes on level. @param {number} col @param {number} row */
  height(col, row) {
    const line = this.ground.height[clamp(row, 1, this.rows) - 1];
    return line.charCodeAt(clamp(col, 1, this.columns) - 1) - 48;
  }

  /** The place that a hex belongs to: for a town, the houses next to it count. @param {Hex} hex */
  place(hex) {
    const { places } = this;
    const around = this.terrain(hex).stronghold ? neighbours(hex) : [];
    return (
      places.find(({ at }) => same(at, hex)) ??
      places.find(({ at }) => this.terrain(at).stronghold && around.some((n) => same(n, at))) ??
      places.find(({ course }) => course.some((each) => same(each, hex)))
    );
  }
}

/** Hexes of some sorts, joined into lines: roads or rivers. */
export class Network {
  /** @param {TerrainGrid} grid @param {(hex: Hex) => boolean} belongs */
  constructor(grid, belongs) {
    this.grid = grid;
    this.has = (/** @type {Hex} */ hex) => grid.has(hex) && belongs(hex);
  }

  /** Of three that touch, one link is left out, or every fork would be a triangle. @param {Hex} hex */
  links(hex) {
    const around = neighbours(hex);
    const joined = around.map(this.has);
    return around.filter(
      (_, side) => joined[side] && (side % 3 || !(joined[side + 1] || joined[(side + 5) % 6])),
    );
  }

  /** Eased toward its neighbours, so that a line to the north does not zigzag. @param {Hex} hex @returns {Point} */
  node(hex) {
    const links = this.links(hex);
    const [x, y] = centre(hex);
    if (links.length !== 2) return [x, y];
    const [a, b] = links.map(centre);
    return [(2 * x + a[0] + b[0]) / 4, (2 * y + a[1] + b[1]) / 4];
  }

  /** Half way to each hex that it is joined to; and off the sheet, if it ends at the edge. @param {Hex} hex */
  ends(hex) {
    const [x, y] = this.node(hex);
    const ends = this.links(hex).map((each) => {
      const [u, v] = this.node(each);
      return /** @type {Point} */ ([(x + u) / 2, (y + v) / 2]);
    });
    if (ends.length === 1 && !neighbours(hex).every((each) => this.grid.has(each))) {
      ends.push([x + 2.5 * (x - ends[0][0]), y + 2.5 * (y - ends[0][1])]);
    }
    return ends;
  }

  /** @param {Hex[]} hexes */
  path(hexes) {
    const path = new Path2D();
    for (const hex of hexes.filter(this.has)) {
      const node = this.node(hex);
      const ends = this.ends(hex);
      if (ends.length === 2) {
        path.moveTo(...ends[0]);
        path.quadraticCurveTo(...node, ...ends[1]);
        continue;
      }
      for (const end of ends.length ? ends : [/** @type {Point} */ ([node[0] + 1, node[1]])]) {
        path.moveTo(...node);
        path.lineTo(...end);
      }
    }
    return path;
  }
}

/** Walls and fences. Houses are square, so each column of hexes is taken for a straight line. */
export class Walls {
  /** @param {TerrainGrid} grid @param {Sort[]} sorts */
  constructor(grid, sorts) {
    this.has = (/** @type {Hex} */ hex) => sorts.includes(grid.sort(hex) ?? "open");
  }

  /** @param {Hex} hex @returns {Point} */
  node([col, row]) {
    return [(centre([col, 1])[0] + centre([col, 2])[0]) / 2, centre([col, row])[1]];
  }

  /** @param {Hex[]} hexes */
  path(hexes) {
    const strokes = hexes.filter(this.has).flatMap((hex) => {
      const [x, y] = this.node(hex);
      const square = (/** @type {Hex} */ [col, row]) => col === hex[0] || row === hex[1];
      const cornered = (/** @type {Hex} */ [col, row]) =>
        this.has([col, hex[1]]) || this.has([hex[0], row]);
      const links = neighbours(hex).filter(
        (each) => this.has(each) && (square(each) || !cornered(each)),
      );
      const ends = links.map((each) => this.node(each)).map(([u, v]) => [(x + u) / 2, (y + v) / 2]);
      if (ends.length < 2) return `M${ends[0] ?? [x - 14, y]}L${ends[0] ? [x, y] : [x + 14, y]}`;
      return ends.slice(1).map((end) => `M${ends[0]}L${x} ${y}L${end}`);
    });
    return new Path2D(strokes.join(""));
  }
}

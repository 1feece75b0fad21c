// Where hexes lie on the sheet. [1, 1] is the north-west corner; even rows lie half a hex east.

/** @typedef {[number, number]} Point */

export const WIDTH = 40;
export const ROW = (WIDTH * Math.sqrt(3)) / 2;
export const RADIUS = WIDTH / Math.sqrt(3);
export const MARGIN = 16;
export const DIRECTIONS = ["east", "south-east", "south-west", "west", "north-west", "north-east"];

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/** @param {Hex} hex @returns {Point} */
export const centre = ([col, row]) => [
  MARGIN + (col - (row & 1 ? 0.5 : 0)) * WIDTH,
  MARGIN + RADIUS + (row - 1) * ROW,
];

/** Clockwise from the east. @param {Hex} hex @returns {Hex[]} */
export function neighbours([col, row]) {
  const east = row & 1 ? col : col + 1;
  return [
    [col + 1, row],
    [east, row + 1],
    [east - 1, row + 1],
    [col - 1, row],
    [east - 1, row - 1],
    [east, row - 1],
  ];
}

/** @param {Point} point @returns {Hex} */
export function hexAt([x, y]) {
  const row = Math.round((y - MARGIN - RADIUS) / ROW) + 1;
  /** @type {Hex} */
  const guess = [Math.round((x - MARGIN) / WIDTH + (row & 1 ? 0.5 : 0)), row];
  const away = (/** @type {Hex} */ hex) => Math.hypot(centre(hex)[0] - x, centre(hex)[1] - y);
  return neighbours(guess).reduce((best, each) => (away(each) < away(best) ? each : best), guess);
}

/** In steps. @param {Hex} a @param {Hex} b */
export function distance(a, b) {
  const across = Math.abs(2 * (b[0] - a[0]) - (b[1] & 1) + (a[1] & 1));
  const down = Math.abs(b[1] - a[1]);
  return across > down ? down + (across - down) / 2 : down;
}

/** @param {Hex | null | undefined} a @param {Hex | null | undefined} b */
export const same = (a, b) => Boolean(a && b && a[0] === b[0] && a[1] === b[1]);

/** @param {Hex} hex @param {number} radius @param {number} turn In sixths. @returns {Point[]} */
export function corners(hex, radius = RADIUS, turn = 0.5) {
  const [x, y] = centre(hex);
  return DIRECTIONS.map((_, side) => {
    const angle = ((side + turn) * Math.PI) / 3;
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  });
}

/** @param {Ground} ground @returns {Point} */
export const extent = ({ terrain }) => [
  2 * MARGIN + ([...terrain[0]].length + 0.5) * WIDTH,
  2 * (MARGIN + RADIUS) + (terrain.length - 1) * ROW,
];

/** The same numbers from 0 to 1 for the same hex, so that trees stay put. @param {Hex} hex */
export function scatter([col, row]) {
  let state = Math.imul(col, 374761393) ^ Math.imul(row, 668265263);
  return () => {
    state = Math.imul(state ^ (state >>> 13), 1274126177) + 0x9e3779b9;
    return ((state ^ (state >>> 16)) >>> 0) / 2 ** 32;
  };
}

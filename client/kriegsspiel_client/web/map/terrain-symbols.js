// The symbols for woods, towns and other terrain. Each is drawn about the middle of its hex.

/** @typedef {(pen: CanvasRenderingContext2D, chance: () => number) => void} Sign */

const TREE = "m-3 1a2.2 2.2 0 0 1 .6-4a2.6 2.6 0 0 1 4.8 0a2.2 2.2 0 0 1 .6 4zm3 0v3";
const BASTIONS = "M-14-14l9 3v2h10v-2l9-3l-3 9h-2v10h2l3 9l-9-3v-2h-10v2l-9 3l3-9h2v-10h-2z";
const LAMP = "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0M0-7v-4M0 7v4M-7 0h-4M7 0h4";

/** @param {number} count @param {number} radius @param {() => number} chance */
const spread = (count, radius, chance) =>
  Array.from({ length: count }, (_, n) => {
    const angle = n * 2.4 + chance();
    const out = radius * Math.sqrt((n + 0.4) / count);
    return [out * Math.cos(angle), out * Math.sin(angle)];
  });

/** @param {CanvasRenderingContext2D} pen @param {string} shape @param {string | null} fill @param {string} ink */
function draw(pen, shape, fill, ink, width = 0.8) {
  const path = new Path2D(shape);
  if (fill) {
    pen.fillStyle = fill;
    pen.fill(path);
  }
  pen.strokeStyle = ink;
  pen.lineWidth = width;
  pen.stroke(path);
}

/** @param {number} count @param {string} shape @param {string | null} fill @param {string} ink @returns {Sign} */
const strewn = (count, shape, fill, ink) => (pen, chance) => {
  const each = spread(count, 18, chance).map(([x, y]) => `M${x} ${y}${shape}`);
  draw(pen, each.join(""), fill, ink);
};

/** @type {Partial<Record<import("./terrain-grid.js").Sort, Sign>>} */
export const SIGNS = {
  woods: strewn(7, TREE, "#93a873", "#4d6238"),
  marsh: strewn(6, "m-5 0h10m-8 2h6m-3-2v-4m-1.5 4l-1.5-3m4.5 3l1.5-3", null, "#4f7f8c"),
  grass: strewn(8, "v-6m-1.5 6l-2-5m5 5l2-5", null, "#7d8438"),
  rough: strewn(6, "m-3 2l1-3.5l3-1l2.5 2l-.5 2.5z", "#cbbb9a", "#6d5b40"),
  fire: strewn(4, "m0 5c-7-1-4-7-1-12c1 4 4 3 4 0c4 6 3 11-3 12z", "#f0a030", "#b8400f"),
  mountain: (pen) =>
    draw(pen, "M-18 12L-4-15L3-3L8-9L19 12M-4-15L-2-3L-6 5", "#b9a686", "#54442c", 1),
  fort: (pen) => {
    draw(pen, BASTIONS, "#d9c7a4", "#3d2f22", 1.4);
    draw(pen, "M-4-3h8v6h-8z", "#6b4636", "#3d2f22");
  },
  town: (pen, chance) => {
    const turn = chance() * 90;
    const houses = new Path2D();
    for (const [x, y] of spread(11, 18, chance).slice(1)) {
      const place = new DOMMatrix().translate(x, y).rotate(turn + (chance() < 0.5 ? 90 : 0));
      houses.addPath(new Path2D(`M-3.5-2.2h${5 + 3 * chance()}v4.4H-3.5z`), place);
    }
    pen.fillStyle = "#664434";
    pen.fill(houses);
  },
  roof: (pen) => draw(pen, "M-14-12h28M-17-4h34M-17 4h34M-14 12h28", null, "#7a4a34"),
  ladder: (pen) =>
    draw(pen, "M-5-15v30M5-15v30M-5-10h10M-5-3h10M-5 4h10M-5 11h10", null, "#5a4024", 1.6),
  lamp: (pen) => draw(pen, LAMP, "#ffe070", "#9a6a10", 1.2),
};

/** What lies under a sign. @type {Partial<Record<import("./terrain-grid.js").Sort, string>>} */
export const WASHES = {
  woods: "#bcc895",
  marsh: "#cfdcc8",
  grass: "#dcdca2",
  rough: "#dfd0ad",
  town: "#eddcbd",
  fire: "#f2c890",
  mountain: "#cdbd9c",
  lamp: "#fbf0b8",
};

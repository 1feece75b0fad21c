// Charts of each side over the game. A click on one goes to that moment.

import { h, svg } from "../base/dom.js";
import { colourOf, figure, hour, roughDuration } from "../base/format.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [320, 150, 46, 310, 8, 128];
const DASHES = ["", "7 3", "2 3", "9 3 2 3"];
const SPANS = [5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10800, 21600, 43200, 86400];

/** @param {number} least */
function roundStep(least) {
  const tens = 10 ** Math.floor(Math.log10(Math.max(1, least)));
  return tens * ([1, 2, 5].find((each) => each * tens >= least) ?? 10);
}

/**
 * @typedef {object} Measure
 * @property {keyof Tally} key
 * @property {string} title
 * @property {(value: number) => string} words
 * @property {(least: number) => number} step
 */

/** @type {Measure[]} */
const MEASURES = [
  { key: "strength", title: "Strength on the field, and unbroken", words: figure, step: roundStep },
  { key: "spent", title: "Command points spent", words: figure, step: roundStep },
  {
    key: "stale_seconds",
    title: "Age of each commander’s picture",
    words: (seconds) => (seconds ? roughDuration(seconds) : "0"),
    step: (least) => SPANS.find((each) => each >= least) ?? 86400 * roundStep(least / 86400),
  },
  {
    key: "enemy_placed",
    title: "The enemy that he had rightly placed",
    words: (n) => `${n}%`,
    step: () => 25,
  },
];

/** @param {Debrief} debrief @param {Measure} measure @param {(step: number) => void} go */
function chart({ steps, briefing, turning_points: points }, { key, title, words, step }, go) {
  const sides = Object.keys(briefing.sides);
  const last = Math.max(1, steps.length - 1);
  const most = Math.max(1, ...steps.flatMap(({ tallies }) => sides.map((s) => tallies[s][key])));
  const gap = step(most / 4);
  const top = gap * Math.ceil(most / gap);
  const x = (/** @type {number} */ n) => LEFT + ((RIGHT - LEFT) * n) / last;
  const y = (/** @type {number} */ value) => BOTTOM - ((BOTTOM - TOP) * value) / top;
  const rules = Array.from({ length: top / gap + 1 }, (_, n) => [
    svg("path", { d: `M${LEFT} ${y(n * gap)}H${RIGHT}`, class: "grid" }),
    svg("text", { x: LEFT - 5, y: y(n * gap) + 3.5, "text-anchor": "end" }, words(n * gap)),
  ]);
  const hours = ["start", "middle", "end"].map((anchor, n) => {
    const at = Math.round(((steps.length - 1) * n) / 2);
    const place = { x: x(at), y: HEIGHT - 6, "text-anchor": anchor };
    return svg("text", place, hour(briefing, steps[at].clock));
  });
  const pen = (/** @type {number} */ n) => ({
    class: "series",
    stroke: colourOf(briefing, sides[n]),
    "stroke-dasharray": DASHES[n % DASHES.length],
  });
  const series = sides.map((side, n) => {
    const d = `M${steps.map(({ tallies }, at) => [x(at), y(tallies[side][key])]).join("L")}`;
    return svg("path", { d, ...pen(n) });
  });
  const marks = points.map((point) => svg("circle", { cx: x(point.step), cy: BOTTOM, r: 2.5 }));
  const now = svg("path", { class: "now" });
  const onclick = (/** @type {MouseEvent} */ event) => {
    const { left, width } = plot.getBoundingClientRect();
    go(Math.round(((((event.clientX - left) * WIDTH) / width - LEFT) * last) / (RIGHT - LEFT)));
  };
  const frame = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": title, onclick };
  const plot = svg("svg", frame, rules, hours, series, marks, now);
  const values = sides.map(() => h("b"));
  const legend = sides.map((side, n) => {
    const sample = svg("svg", { viewBox: "0 0 24 8" }, svg("path", { d: "M0 4H24", ...pen(n) }));
    return h("li", {}, sample, h("span", {}, briefing.sides[side]), values[n]);
  });
  return {
    element: h("figure", { class: "chart" }, h("figcaption", {}, title), plot, h("ul", {}, legend)),
    /** @param {number} at */
    show(at) {
      now.setAttribute("d", `M${x(at)} ${TOP}V${BOTTOM}`);
      for (const [n, side] of sides.entries())
        values[n].textContent = words(steps[at].tallies[side][key]);
    },
  };
}

/** @param {Debrief} debrief @param {(step: number) => void} go */
export const charts = (debrief, go) => MEASURES.map((measure) => chart(debrief, measure, go));

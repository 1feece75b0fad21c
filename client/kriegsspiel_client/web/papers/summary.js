// The long digest that follows an absence or a hand-over. It has a line for each of its points.

import { h, p } from "../base/dom.js";

/** @param {LogLine} line */
export const isSummary = ({ digest, text }) => digest && text.includes("\n");

/** @param {string} text */
export function summary(text) {
  const [first, ...points] = text.split("\n").filter((each) => each.trim());
  const rows = points.map((point) => h("li", {}, point));
  return [p(h("b", {}, first)), h("ul", { class: "points" }, rows)];
}

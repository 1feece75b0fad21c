// Dispatches and the log, the latest first.

import { cards, h, plainButton, quiet } from "../base/dom.js";
import { hour } from "../base/format.js";
import { letterCard } from "../papers/letter-card.js";
import { isSummary, summary } from "../papers/summary.js";

/** @typedef {import("./panel.js").Acts} Acts */

const MOST = 400;

/** @param {LogLine} line @param {Acts} acts */
function logRow(line, acts) {
  const { text, at, digest } = line;
  if (isSummary(line)) return h("li", { class: "summary" }, summary(text));
  const words = at ? plainButton(text, () => acts.point(at)) : text;
  return h("li", { class: digest ? "log digest" : "log" }, words);
}

/** @param {Briefing} briefing @param {View} view @param {number} read @param {Acts} acts */
export function news(briefing, view, read, acts) {
  const letters = view.letters.slice(-MOST).map((letter) => ({
    clock: letter.arrived ?? letter.written,
    rank: letter.kind === "report" ? 2 : 1,
    row: letterCard(briefing, view, letter, letter.id > read, acts),
  }));
  const log = view.log
    .slice(-MOST)
    .map((line) => ({ clock: line.clock, rank: line.digest ? 0 : 3, row: logRow(line, acts) }));
  const all = [...letters, ...log].sort((a, b) => a.rank - b.rank);
  const clocks = [...new Set(all.map(({ clock }) => clock))].sort().reverse();
  const hours = clocks.map((now) => [
    h("h2", {}, hour(briefing, now)),
    cards(all.filter(({ clock }) => clock === now).map(({ row }) => row)),
  ]);
  return hours.length ? hours : quiet("No news yet.");
}

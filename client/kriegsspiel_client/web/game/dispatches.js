// Dispatches and the log, the latest first.

import { button, cards, h, named, plainButton, quiet } from "../base/dom.js";
import { hour } from "../base/format.js";
import { me } from "./view-queries.js";

/** @typedef {import("./panel.js").Acts} Acts */

const MOST = 400;

/** @param {Briefing} briefing @param {View} view @param {LetterView} letter @param {boolean} unread @param {Acts} acts */
function card(briefing, view, letter, unread, acts) {
  const { kind, arrived, written, suggestion } = letter;
  const { phrases } = briefing.display;
  const taken = kind === "captured" && `${phrases.captured} `;
  const how = kind === "parley" && `, ${phrases.parley}`;
  const to = !me(view) && letter.to !== letter.from ? [" to ", named(letter.to_name)] : [];
  const late =
    arrived === null
      ? phrases.not_arrived
      : arrived !== written && `arrived ${hour(briefing, arrived)}`;
  const heading = [
    h("time", {}, hour(briefing, written)),
    h("span", {}, taken, named(letter.from_name), to, how),
  ];
  const writer = view.picture.units.find(({ id }) => id === letter.from);
  const known = writer?.leads && writer.id !== view.seat;
  const writes = !briefing.spectator && !view.status.result;
  const offered = suggestion && (kind === "note" || arrived === view.status.clock);
  return h(
    "li",
    { class: unread ? "letter current" : "letter" },
    plainButton(heading, () => acts.point(letter.about ?? letter.at), "Show on the map"),
    h("p", { class: "text", dir: "auto" }, letter.text),
    h("p", { class: "fate" }, [letter.where, late].filter(Boolean).join("; ")),
    writes && kind === "prose" && known && button("Reply", () => acts.letter(letter.from)),
    writes && offered && me(view) && button(suggestion, () => acts.suggest(suggestion)),
  );
}

/** @param {Briefing} briefing @param {View} view @param {number} read @param {Acts} acts */
export function news(briefing, view, read, acts) {
  const letters = view.letters.slice(-MOST).map((letter) => ({
    clock: letter.arrived ?? letter.written,
    rank: letter.kind === "report" ? 2 : 1,
    row: card(briefing, view, letter, letter.id > read, acts),
  }));
  const log = view.log.slice(-MOST).map(({ clock, text, at, digest }) => {
    const words = at ? plainButton(text, () => acts.point(at)) : text;
    const row = h("li", { class: digest ? "log digest" : "log" }, words);
    return { clock, rank: digest ? 0 : 3, row };
  });
  const all = [...letters, ...log].sort((a, b) => a.rank - b.rank);
  const clocks = [...new Set(all.map(({ clock }) => clock))].sort().reverse();
  const hours = clocks.map((now) => [
    h("h2", {}, hour(briefing, now)),
    cards(all.filter(({ clock }) => clock === now).map(({ row }) => row)),
  ]);
  return hours.length ? hours : quiet("No news yet.");
}

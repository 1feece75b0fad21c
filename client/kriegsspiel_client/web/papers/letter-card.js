// A letter that has come, with what he can do about it.

import { button, div, h, named, plainButton } from "../base/dom.js";
import { hour } from "../base/format.js";
import { me } from "../game/view-queries.js";

/** @typedef {import("../game/panel.js").Acts} Acts */

/** Whether it is an order that waits for `comply`. @param {View} view @param {LetterView} letter */
function isInHand({ desk, letters }, { kind, written, id }) {
  if (kind !== "order") return false;
  const held = desk.in_hand.filter((each) => each === written).length;
  const later = letters.filter((x) => x.kind === kind && x.written === written && x.id > id);
  return later.length < held;
}

/** Each as its label and its act. @param {Briefing} briefing @param {View} view @param {LetterView} letter @param {Acts} acts @returns {[string, () => void][]} */
export function answersTo(briefing, view, letter, acts) {
  const { kind, arrived, suggestion } = letter;
  const { status, desk } = view;
  if (briefing.spectator || status.result) return [];
  const writer = view.picture.units.find(({ id }) => id === letter.from);
  const orders = desk.to_comply_with;
  /** @type {[string, () => void][]} */
  const found = [];
  if (kind === "prose" && writer?.leads && writer.id !== view.seat)
    found.push(["Reply", () => acts.letter(letter.from)]);
  if (suggestion && (kind === "note" || arrived === status.clock) && me(view))
    found.push([suggestion, () => acts.suggest(suggestion)]);
  if (isInHand(view, letter) && status.state !== "review" && desk.played_by !== "computer")
    found.push([
      orders > 1 ? `Comply with all ${orders} orders` : "Comply",
      () => acts.send("comply"),
    ]);
  return found;
}

/** Where it was written, and when it came. @param {Briefing} briefing @param {LetterView} letter */
export function postmark(briefing, { where, arrived, written }) {
  const late =
    arrived === null
      ? briefing.display.phrases.not_arrived
      : arrived !== written && `arrived ${hour(briefing, arrived)}`;
  return [where, late].filter(Boolean).join("; ");
}

/** @param {[string, () => void][]} answers */
export const answerButtons = (answers) =>
  answers.length > 0 &&
  div(
    "buttons",
    answers.map(([label, act]) =>
      button(label, act, { class: label.startsWith("Comply") && "primary" }),
    ),
  );

/** @param {Briefing} briefing @param {View} view @param {LetterView} letter @param {boolean} unread @param {Acts} acts */
export function letterCard(briefing, view, letter, unread, acts) {
  const { kind, written } = letter;
  const { phrases } = briefing.display;
  const taken = kind === "captured" && `${phrases.captured} `;
  const how = kind === "parley" && `, ${phrases.parley}`;
  const to = !me(view) && letter.to !== letter.from ? [" to ", named(letter.to_name)] : [];
  const heading = [
    h("time", {}, hour(briefing, written)),
    h("span", {}, taken, named(letter.from_name), to, how),
  ];
  return h(
    "li",
    { class: unread ? "letter current" : "letter" },
    plainButton(heading, () => acts.point(letter.about ?? letter.at), "Show on the map"),
    h("p", { class: "text", dir: "auto" }, letter.text),
    h("p", { class: "fate" }, postmark(briefing, letter)),
    answerButtons(answersTo(briefing, view, letter, acts)),
  );
}

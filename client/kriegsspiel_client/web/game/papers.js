// What is laid over the board: the briefing, a note, a long answer, the result, a letter.

import { button, h, paragraphs, swatch } from "../base/dom.js";
import { Rest } from "../base/rest.js";
import { colourOf, reckoning } from "../base/words.js";
import { leave } from "./address-bar.js";
import { isUmpire } from "./known.js";

/** @typedef {import("../base/dom.js").Child} Child */

/**
 * @param {string} title
 * @param {(Child | Child[])[]} body
 * @param {[string, (() => void)?][]} choices Each closes it. The last is the usual one.
 */
export function paper(title, body, choices = [["Close"]]) {
  const buttons = choices.map(([label, act], n) => {
    const choose = () => {
      dialog.close();
      act?.();
    };
    return button(
      label,
      choose,
      n === choices.length - 1 ? { class: "primary", autofocus: true } : {},
    );
  });
  const page = h(
    "div",
    { class: "page", tabindex: 0, role: "group", "aria-label": "Its text" },
    ...body,
  );
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    h("h2", {}, title),
    page,
    h("div", { class: "buttons" }, buttons),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @param {Briefing} briefing */
export function briefingText(briefing) {
  const army = briefing.side ? `, ${briefing.sides[briefing.side]}` : "";
  return [
    ...paragraphs(briefing.situation),
    h(
      "p",
      {},
      h("b", {}, `You are ${briefing.spectator ? "watching " : ""}${briefing.name}${army}.`),
    ),
    ...paragraphs(briefing.orders),
    h("p", {}, h("b", {}, "Victory. "), briefing.victory),
  ];
}

/** @param {Briefing} briefing */
export function howToPlay(briefing) {
  if (briefing.spectator) return "You may look about, but not write.";
  if (isUmpire(briefing))
    return "Drag a unit to move it, or write any line. Pick a seat in the console to see what he believes.";
  return "Pick one of your own on the map and then a place, or write an order. Send it, and press Ready when you have done.";
}

/** The briefing, the key to the map, and the server's help. @param {Briefing} briefing @param {(line: string) => void} suggest */
export function handbook(briefing, suggest) {
  const tries = briefing.spectator
    ? []
    : briefing.suggestions.map((line) => button(line, () => suggest(line)));
  const key = briefing.rulebook.persons
    ? "A man’s barrel shows the way he faces, and a cross is one who is down. A yellow + is a wound, and ! is pinned."
    : "Foot have crossed belts, horse are half white, guns have barrels, and a flag is a general. A yellow ! is shaken, and !! broken. ◆ is what a place is worth.";
  const keys =
    "On the map, the arrows move the cursor, N finds the next unit and Enter picks. In the order line, → takes the first offer and ↑ brings back an earlier line. From anywhere, / goes to the line, and Ctrl+Enter says that you are ready.";
  const topics = Object.entries({ "the map": key, keys, ...briefing.help }).map(([topic, text]) =>
    h(
      "details",
      {},
      h("summary", {}, topic),
      h("p", { class: topic in briefing.help ? "text typed" : "text" }, text),
    ),
  );
  return h(
    "div",
    {},
    h("h2", {}, briefing.title),
    briefingText(briefing),
    h("h2", {}, "Help"),
    h("p", {}, howToPlay(briefing)),
    h("div", { class: "buttons" }, tries),
    topics,
    h("div", { class: "buttons" }, button("Leave this seat", leave)),
  );
}

/** @param {Briefing} briefing @param {Result} result @param {() => void} debrief */
export function resultPaper(briefing, result, debrief) {
  const neutral = !result.winners.length || !briefing.side || briefing.spectator;
  const verdict = neutral
    ? "It is over"
    : result.winners.includes(briefing.side ?? "")
      ? "Victory"
      : "Defeat";
  const costs = reckoning(briefing, result).map(({ side, text }) =>
    h("p", {}, swatch(colourOf(briefing, side)), `${briefing.sides[side]}: ${text}`),
  );
  const after = result.epilogue.map((each) => h("p", { class: "quiet" }, each));
  return paper(
    verdict,
    [h("p", {}, h("b", {}, result.text)), costs, after],
    [["Close"], ["Uncover the map", debrief]],
  );
}

/** It waits a moment, so that the second of two taps cannot say yes. @param {() => void} end @param {string} line */
export function endingPaper(line, end) {
  const text = `“${line}” ends the game, and shows every player the whole truth.`;
  const dialog = paper(
    "End the game?",
    [h("p", {}, text)],
    [["End the game", end], ["Go on playing"]],
  );
  new Rest(dialog).start();
}

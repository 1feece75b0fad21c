// The dialogs over the board: the briefing, a note, a long answer, the result, a letter.

import { closeOnBack } from "../base/back-button.js";
import { button, div, h, p, paragraphs, quiet, swatch } from "../base/dom.js";
import { colourOf } from "../base/format.js";
import { RepeatGuard } from "../base/repeat-guard.js";
import { leave } from "./address-bar.js";
import { isUmpire } from "./view-queries.js";

/**
 * @param {string} title
 * @param {import("../base/dom.js").Child} body
 * @param {[string, (() => void)?][]} choices Each closes it. The last is the usual one.
 */
export function showDialog(title, body, choices = [["Close"]]) {
  const buttons = choices.map(([label, act], n) => {
    const choose = () => {
      closed();
      dialog.close();
      act?.();
    };
    const usual = n === choices.length - 1;
    return button(label, choose, { class: usual && "primary", autofocus: usual });
  });
  const page = { class: "page", tabindex: 0, role: "group", "aria-label": "Its text" };
  const parts = [h("h2", {}, title), h("div", page, body), div("buttons", buttons)];
  const closed = closeOnBack(() => dialog.close());
  const onclose = () => {
    closed();
    dialog.remove();
  };
  /** @type {HTMLDialogElement} */
  const dialog = h("dialog", { "aria-label": title, onclose }, parts);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @param {Briefing} briefing */
export function briefingText(briefing) {
  return [
    paragraphs(briefing.situation),
    p(h("b", {}, briefing.display.phrases.you_are)),
    paragraphs(briefing.orders),
    p(h("b", {}, "Victory. "), briefing.victory),
  ];
}

/** @param {Briefing} briefing */
export function howToPlay(briefing) {
  if (briefing.spectator) return "You may look about, but not write.";
  if (isUmpire(briefing))
    return "The console has each seat’s invitation. Point at a unit, a hex or a courier to change it, and press Resolve to play a pulse.";
  return `${briefing.display.phrases.how_to_order} Send each line, and then press Ready.`;
}

/** The briefing, the key to the map, and the server's help. @param {Briefing} briefing @param {(line: string) => void} suggest */
export function helpPanel(briefing, suggest) {
  const tries = briefing.suggestions.map((line) => button(line, () => suggest(line)));
  const key = briefing.display.phrases.map_key;
  const keys =
    "On the map, the arrows move the cursor, N finds the next unit, Enter picks and F draws a front. In the order line, → takes the first offer and ↑ brings back an earlier line. From anywhere, / goes to the line, and Ctrl+Enter says that you are ready.";
  const topics = Object.entries({ "the map": key, keys, ...briefing.help }).map(([topic, text]) => {
    const page = h("p", { class: topic in briefing.help ? "text typed" : "text" }, text);
    return h("details", {}, h("summary", {}, topic), page);
  });
  return div(
    "",
    h("h2", {}, briefing.title),
    briefingText(briefing),
    h("h2", {}, "Help"),
    p(howToPlay(briefing)),
    div("buttons", !briefing.spectator && tries),
    topics,
    div("buttons", button("Leave this seat", leave)),
  );
}

/** @param {Briefing} briefing @param {Result} result @param {() => void} debrief */
export function resultDialog(briefing, result, debrief) {
  const own = !briefing.spectator && result.sides[briefing.side ?? ""]?.verdict;
  const verdict = own || briefing.display.phrases.game_over;
  const costs = Object.entries(result.sides).map(([side, { text }]) =>
    p(swatch(colourOf(briefing, side)), text),
  );
  const after = [result.length, ...result.epilogue].map((each) => quiet(each));
  const body = [p(h("b", {}, result.text)), costs, after];
  return showDialog(verdict, body, [["Close"], ["Uncover the map", debrief]]);
}

/** It waits a moment, so that the second of two taps cannot say yes. @param {() => void} end @param {string} text */
export function endingDialog(text, end) {
  const dialog = showDialog("End the game?", p(text), [["End the game", end], ["Go on playing"]]);
  new RepeatGuard(dialog).start();
}

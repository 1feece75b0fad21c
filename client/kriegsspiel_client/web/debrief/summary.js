// What does not change with the slider: the result, the briefings, the umpire and the dice.

import { cards, div, h, named, p, paragraphs, swatch } from "../base/dom.js";
import { colourOf, hour } from "../base/format.js";

const MANY = 8;

/** @param {Debrief} debrief */
export function heading({ briefing, result, steps }) {
  const now = hour(briefing, steps[steps.length - 1].clock);
  const costs = Object.entries(result?.sides ?? {}).map(([side, { text }]) =>
    h("li", {}, swatch(colourOf(briefing, side)), text),
  );
  const verdict = result?.text ?? `Not over: this is the game up to ${now}, for the umpire alone.`;
  const title = div("", h("p", { class: "kicker" }, "The debrief"), h("h1", {}, briefing.title));
  const outcome = div("", h("p", { class: "verdict" }, verdict), h("ul", {}, costs));
  return h("header", { class: "masthead" }, title, outcome);
}

/** @param {Debrief} debrief */
export function appendix({ briefing, result, overrides, audit }) {
  /** @param {Ruling[]} rulings @param {string} none */
  const listed = (rulings, none) => {
    const rows = rulings.map(({ clock, by, text }) =>
      h("li", {}, h("time", {}, hour(briefing, clock)), " ", by && [named(by), ": "], text),
    );
    return cards(rows, none, "");
  };
  const forced = listed(audit.forced, "None was forced.");
  const many = `${audit.forced.length} were set beforehand, by the scenario or the umpire.`;
  const umpire = h(
    "section",
    {},
    h("h2", {}, "The umpire’s hand"),
    listed(overrides, "He overruled nothing."),
    h("h2", {}, "Forced rolls"),
    audit.forced.length > MANY ? h("details", {}, h("summary", {}, many), forced) : forced,
    result?.epilogue.length ? [h("h2", {}, "Afterwards"), result.epilogue.map((s) => p(s))] : [],
  );
  /** @param {string} label @param {string | null} value */
  const coded = (label, value) => value && p(`${label}: `, h("code", {}, value));
  const dice = h(
    "section",
    {},
    h("h2", {}, "The dice"),
    h("p", { class: audit.faults.length ? "bad" : "good" }, audit.verdict),
    audit.faults.map((fault) => h("p", { class: "bad" }, fault)),
    coded("The hash that every player was shown from the start", audit.dice_hash),
    coded("The secret", audit.secret),
    audit.earlier.map(({ window, dice_hash: hash, secret }) => [
      coded(`An earlier hash, from window ${window}`, hash),
      coded("Its secret", secret),
    ]),
  );
  const texts = [briefing.situation, briefing.orders, briefing.victory].map(paragraphs);
  const told = h("section", { class: "told" }, h("h2", {}, "What they were told"), texts);
  return div("appendix", umpire, dice, told);
}

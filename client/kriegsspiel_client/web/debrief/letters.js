// Every letter, with what became of it.

import { div, fill, h, named, plainButton, swatch } from "../base/dom.js";
import { colourOf, counted, hour } from "../base/format.js";

/** @param {Debrief} debrief @param {number} number @param {(number: number) => void} follow */
export function letterCard({ briefing, letters }, number, follow) {
  const letter = letters[number];
  const heading = [
    swatch(colourOf(briefing, letter.side)),
    h("time", {}, hour(briefing, letter.written)),
    h("span", {}, named(letter.sender_name), " to ", named(letter.to_name)),
  ];
  return h(
    "li",
    { class: "letter", "data-fate": letter.fate },
    plainButton(heading, () => follow(number), "Follow it on the map"),
    h("p", { class: "text", dir: "auto" }, letter.text),
    h("p", { class: "fate" }, letter.story),
  );
}

/** @type {Record<string, (letter: Dispatch) => boolean>} */
const SORTS = {
  "Every letter": () => true,
  Orders: ({ kind }) => kind === "order",
  Reports: ({ kind }) => kind === "report",
  "In the players’ own words": ({ kind }) => kind === "prose" || kind === "parley",
  "Those that never arrived": ({ fate }) => fate !== "arrived",
};

/** @param {Debrief} debrief @param {(number: number) => void} follow */
export function letterList(debrief, follow) {
  const cards = debrief.letters.map((_, number) => letterCard(debrief, number, follow));
  const count = h("p", { class: "quiet", role: "status" });
  const sift = () => {
    const words = search.value.toLowerCase().split(/\s+/);
    debrief.letters.forEach((letter, n) => {
      const text = `${letter.sender_name} ${letter.to_name} ${letter.text}`.toLowerCase();
      cards[n].hidden = !(SORTS[sort.value](letter) && words.every((word) => text.includes(word)));
    });
    fill(count, counted(cards.filter((card) => !card.hidden).length, "letter"));
  };
  const search = h("input", {
    type: "search",
    placeholder: "A name, or any words",
    "aria-label": "Search the letters",
    oninput: sift,
  });
  const options = Object.keys(SORTS).map((each) => h("option", {}, each));
  const sort = h("select", { "aria-label": "Which letters", onchange: sift }, options);
  sift();
  return div("", div("sieve", search, sort), count, h("ol", { class: "cards" }, cards));
}

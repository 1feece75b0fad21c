// Room to write a letter. There is a draft for each reader, which outlives the editor and the page.

import { fill, h } from "../base/dom.js";
import { figure } from "../base/words.js";
import { isUmpire } from "./known.js";
import { paper } from "./papers.js";

const LETTER_CHARACTERS = 8000;

/**
 * @param {Briefing} briefing @param {View} view @param {import("./pocket.js").Pocket} pocket
 * @param {(line: string, draft: import("./pocket.js").Draft) => void} send @param {string} [to]
 */
export function letterEditor(briefing, view, pocket, send, to) {
  const umpire = isUmpire(briefing);
  const readers = view.picture.units
    .filter(({ leads, id }) => leads && id !== view.seat)
    .filter(({ id, state }) => state !== "gone" || pocket.draftTo(id))
    .sort((a, b) => Number(b.id in briefing.seats) - Number(a.id in briefing.seats));
  if (!readers.length) return paper("A letter", ["There is no other leader to write to."]);
  const wanted = [to, ...pocket.drafts.map((each) => each.to), pocket.kept.letter.to];
  let chosen = wanted.find((each) => readers.some(({ id }) => id === each)) ?? readers[0].id;
  const options = readers.map(({ id }) => h("option", { value: id, selected: id === chosen }));
  const count = h("span");
  const show = () => {
    if (text.value !== pocket.draftTo(chosen)) text.value = pocket.draftTo(chosen);
    const length = [...text.value].length;
    const words = `${figure(length)} of ${figure(LETTER_CHARACTERS)}`;
    fill(count, h("span", { class: length > LETTER_CHARACTERS ? "bad" : "quiet" }, words));
    const begun = new Set(pocket.drafts.map((each) => each.to));
    for (const [n, { id, name }] of readers.entries())
      fill(options[n], `To ${name}`, id !== chosen && begun.has(id) && " (a draft is kept)");
  };
  const typed = () => {
    pocket.keepDraft({ to: chosen, text: text.value });
    show();
  };
  // The words go with him to the new reader, unless that one has a draft already.
  const readdress = () => {
    if (!pocket.draftTo(reader.value)) {
      pocket.keepDraft({ to: chosen, text: "" });
      pocket.keepDraft({ to: reader.value, text: text.value });
    }
    chosen = reader.value;
    show();
  };
  const reader = h("select", { "aria-label": "To whom", onchange: readdress }, options);
  const text = h("textarea", { "aria-label": "The letter", rows: 8, dir: "auto", oninput: typed });
  const post = () => {
    const draft = { to: chosen, text: text.value };
    const unit = readers[reader.selectedIndex];
    if (!draft.text.trim()) return;
    pocket.keepDraft({ to: chosen, text: "" });
    send(`${umpire ? "tell" : "write"} ${unit.address ?? unit.id}: ${draft.text}`, draft);
  };
  const caution =
    !umpire &&
    h("p", { class: "quiet" }, "Only a player reads a letter. Anyone else needs an order.");
  const dialog = paper(
    "A letter",
    [h("div", { class: "row" }, reader, count), text, caution],
    [["Keep the draft"], ["Send the letter", post]],
  );
  // Another tab may change the draft, and so may a letter that comes back.
  pocket.onchange = show;
  dialog.addEventListener("close", () => {
    if (pocket.onchange === show) pocket.onchange = null;
  });
  show();
  text.focus();
  text.selectionStart = text.value.length;
  return dialog;
}

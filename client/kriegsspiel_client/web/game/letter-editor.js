// Room to write a letter. There is a draft for each reader, which outlives the editor and the page.

import { div, fill, h, quiet } from "../base/dom.js";
import { figure } from "../base/format.js";
import { showDialog } from "./dialogs.js";
import { isUmpire } from "./view-queries.js";

const LETTER_CHARACTERS = 8000;

/**
 * @param {Briefing} briefing @param {View} view @param {import("./seat-storage.js").SeatStorage} storage
 * @param {(line: string, more: {letter: import("./seat-storage.js").Draft}) => void} send @param {string} [to]
 */
export function letterEditor(briefing, view, storage, send, to) {
  const umpire = isUmpire(briefing);
  const readers = view.picture.units
    .filter(({ leads, id }) => leads && id !== view.seat)
    .filter(({ id, state }) => state !== "gone" || storage.draftTo(id))
    .sort((a, b) => Number(b.id in briefing.seats) - Number(a.id in briefing.seats));
  if (!readers.length) return showDialog("A letter", "There is no other leader to write to.");
  const wanted = [
    to,
    storage.place.writingTo,
    ...storage.drafts.map((each) => each.to),
    storage.kept.letter.to,
  ];
  let chosen = wanted.find((each) => readers.some(({ id }) => id === each)) ?? readers[0].id;
  const options = readers.map(({ id }) => h("option", { value: id, selected: id === chosen }));
  const count = h("span");
  const show = () => {
    if (text.value !== storage.draftTo(chosen)) text.value = storage.draftTo(chosen);
    storage.keepPlace({ writingTo: chosen });
    const length = [...text.value].length;
    const words = `${figure(length)} of ${figure(LETTER_CHARACTERS)}`;
    fill(count, h("span", { class: length > LETTER_CHARACTERS ? "bad" : "quiet" }, words));
    const begun = new Set(storage.drafts.map((each) => each.to));
    for (const [n, { id, name }] of readers.entries())
      fill(options[n], `To ${name}`, id !== chosen && begun.has(id) && " (a draft is kept)");
  };
  const typed = () => {
    storage.keepDraft({ to: chosen, text: text.value });
    show();
  };
  // The words go with him to the new reader, unless that one has a draft already.
  const readdress = () => {
    if (!storage.draftTo(reader.value)) {
      storage.keepDraft({ to: chosen, text: "" });
      storage.keepDraft({ to: reader.value, text: text.value });
    }
    chosen = reader.value;
    show();
  };
  const reader = h("select", { "aria-label": "To whom", onchange: readdress }, options);
  const text = h("textarea", { "aria-label": "The letter", rows: 8, dir: "auto", oninput: typed });
  const post = () => {
    const letter = { to: chosen, text: text.value };
    const unit = readers[reader.selectedIndex];
    if (!letter.text.trim()) return;
    storage.keepDraft({ to: chosen, text: "" });
    send(`${umpire ? "tell" : "write"} ${unit.address ?? unit.id}: ${letter.text}`, { letter });
  };
  const caution = !umpire && quiet("Only a player reads a letter. Anyone else needs an order.");
  const body = [div("row", reader, count), text, caution];
  const dialog = showDialog("A letter", body, [["Keep the draft"], ["Send the letter", post]]);
  // Another tab may change the draft, and so may a letter that comes back.
  storage.onchange = show;
  dialog.addEventListener("close", () => {
    if (storage.onchange !== show) return;
    storage.onchange = null;
    storage.keepPlace({ writingTo: "" });
  });
  show();
  text.focus();
  text.selectionStart = text.value.length;
  return dialog;
}

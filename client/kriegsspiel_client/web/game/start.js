// The link opens its seat. The bare address asks for a code.

import { button, fill, h, plainButton } from "../base/dom.js";
import { followTheVisibleArea } from "../base/visible-area.js";
import { dropCode, enter, noteSeated, takeCode } from "./address-bar.js";
import { Board } from "./board.js";
import { Connection } from "./connection.js";
import { knownCodes, SeatStorage } from "./seat-storage.js";

/** @param {import("../base/dom.js").Child[]} parts */
function door(...parts) {
  const icon = h("img", { src: "web/icon.svg", alt: "" });
  fill(document.body, h("main", { class: "door" }, icon, h("h1", {}, "Kriegsspiel"), parts));
}

/** @param {string} trouble @param {string} typed */
function askForACode(trouble = "", typed = "") {
  const hints = { autocomplete: "off", autocapitalize: "characters", spellcheck: "false" };
  const field = h("input", {
    id: "code",
    placeholder: "K7QM-2XPD-9HTA",
    value: typed,
    required: true,
    ...hints,
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    enter(field.value);
  };
  const seats = knownCodes().map((code) => {
    const storage = new SeatStorage(code);
    const forget = () => {
      storage.forget();
      askForACode();
    };
    const { title } = storage.kept;
    const join = plainButton(title, () => enter(code));
    return h("li", {}, join, button("Forget", forget, { "aria-label": `Forget ${title}` }));
  });
  const label = h("label", { for: "code" }, "The code from your host");
  door(
    h("form", { onsubmit }, label, field, h("button", { class: "primary" }, "Take my seat")),
    h("p", { class: "bad", role: "alert" }, trouble),
    seats.length > 0 && h("h2", {}, "Your seats"),
    h("ul", {}, seats),
  );
  field.focus();
}

/** @param {{code: string, seated?: boolean}} seat */
function sit({ code, seated }) {
  const storage = new SeatStorage(code);
  const waiting = h("p", { role: "status" }, "Joining…");
  /** @type {Board | undefined} */
  let board;
  /** @type {import("./connection.js").Listener} */
  const listener = {
    changed(before) {
      const { briefing, view } = connection;
      if (!briefing || !view) return;
      board ??= new Board(connection, briefing, view);
      board.changed(view, before);
      if (!before) noteSeated(code);
    },
    linked: () =>
      board ? board.linked() : fill(waiting, "The server does not let us in yet. Still trying…"),
    answered: (answer, sent) => board?.answered(answer, sent),
    turnedAway(text) {
      dropCode();
      askForACode(text, code);
    },
  };
  // A page that a phone has only loaded again must not take back a seat that he has given up.
  const connection = new Connection(code, storage, listener, !seated);
  door(waiting);
}

addEventListener("hashchange", () => location.reload());
followTheVisibleArea();
const seat = takeCode();
if (seat) sit(seat);
else askForACode();

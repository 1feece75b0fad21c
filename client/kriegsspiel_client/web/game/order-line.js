// Where lines are written: with the last answer over it, and the ways in which it could go on.

import { button, div, fill, h, section } from "../base/dom.js";
import { Offers } from "../papers/offers.js";
import { Reading } from "./reading.js";
import { rulings } from "./view-queries.js";

const THINK_MS = 90;

export class OrderLine {
  /** @type {string[]} */
  #history = [];
  #back = 0;
  /** What he was typing when he went back through the history. */
  #typed = "";
  #timer = 0;
  /** Settles when every pick so far is in the line. */
  picks = Promise.resolve();
  #reply = h("p", { class: "reply", role: "status", tabindex: 0 });
  /** @type {string[]} The line as it was before each of the taps that have made it. */
  #tapped = [];
  /** He is at the keyboard, so the last word may be unfinished. */
  #typing = false;
  #offers = new Offers(
    (line, byKey) => {
      this.#tap(line);
      this.#sayWhatNext();
      if (byKey) this.input.focus();
    },
    () => {
      this.#write(this.#tapped.pop() ?? "");
      this.#sayWhatNext();
    },
  );

  /**
   * @param {import("./connection.js").Connection} connection
   * @param {{sent: (line: string, more: {words: string, window?: number}) => void, changed: (line: string) => void, read: (drawn: Hex[][]) => void}} listener
   */
  constructor(connection, listener) {
    this.connection = connection;
    this.listener = listener;
    this.reading = new Reading(connection, {
      send: ({ proposal, words, window }) => {
        this.take();
        listener.sent(proposal.line, { words, window });
      },
      read: listener.read,
      edit: ({ proposal, words }) => {
        this.put(proposal.line, words);
        const covering = words && "Your own words go with it, unless you clear the line.";
        this.say("Change it, and send it. ", covering);
        this.input.focus();
      },
    });
    this.input = h("input", {
      "aria-label": "Order line",
      autocomplete: "off",
      autocapitalize: "off",
      autocorrect: "off",
      spellcheck: "false",
      enterkeyhint: "send",
      oninput: () => {
        this.#tapped = [];
        this.#changed(true);
      },
      onbeforeinput: () => {
        const { selectionStart, selectionEnd, value } = this.input;
        if (!selectionStart && selectionEnd === value.length) this.#forgetWords();
      },
      onfocus: () => this.#offer(),
      onkeydown: (event) => this.#key(event),
    });
    const clear = () => {
      this.take();
      this.say();
    };
    const earlier = () => this.#recall(this.#back < this.#history.length ? 1 : -this.#back);
    this.earlier = button("↑", earlier, { "aria-label": "An earlier line", hidden: true });
    this.clear = button("×", clear, { "aria-label": "Clear the line", class: "clear" });
    const onsubmit = async (/** @type {Event} */ event) => {
      event.preventDefault();
      await this.picks;
      if (this.reading.choices.length) return this.reading.send();
      const words = this.#back ? "" : connection.storage.words;
      const line = this.take();
      if (line.trim()) listener.sent(line, { words });
    };
    // A held Enter would open a choice and then take it.
    const onkeydown = (/** @type {KeyboardEvent} */ event) =>
      event.repeat && event.key === "Enter" && event.preventDefault();
    const send = h("button", { class: "primary" }, "Send");
    const form = h("form", { onsubmit, onkeydown }, this.input, this.clear, this.earlier, send);
    const above = div("above", this.#reply, this.reading.element);
    this.element = section("writing", "Writing", above, form, this.#offers.element);
    connection.watchers.push((before) => this.#tellOfTheUmpire(before));
  }

  get value() {
    return this.input.value;
  }

  /** @param {string} line */
  write(line) {
    this.#tapped = [];
    this.#write(line);
  }

  /** A step that he can undo without the keyboard. @param {string} line */
  #tap(line) {
    this.#tapped.push(this.value);
    this.#write(line);
  }

  #sayWhatNext() {
    const open = "Go on with the buttons below, or pick on the map.";
    this.say(this.value && (this.value.endsWith(" ") ? open : "Send it, or add to it below."));
  }

  /** @param {string} line */
  #write(line) {
    this.input.value = line.replace(/\s*\n\s*/g, " ");
    this.input.scrollLeft = this.input.scrollWidth;
    this.#changed();
  }

  /** What was there goes into the history. @param {string} line @param {string} words What he first typed, if the line began as a proposal. */
  put(line, words = "") {
    this.take();
    this.write(line);
    this.connection.storage.keepWords(words);
  }

  #forgetWords() {
    if (!this.#back) this.connection.storage.keepWords("");
  }

  /** Picks are asked about one at a time, in order. @param {Hex} hex @param {Hex | null} start The other end of a front. */
  pick(hex, start = null, named = "") {
    this.picks = this.picks.then(() => this.#pick(hex, start, named));
  }

  /** What he types while the server answers is kept. After any other change, it asks again. @param {Hex} hex @param {Hex | null} start @returns {Promise<void>} @param {string} named */
  async #pick(hex, start, named) {
    const asked = this.value;
    const at = this.input.selectionEnd ?? asked.length;
    const picked = await this.connection.pick(
      asked,
      hex,
      [...asked.slice(0, at)].length,
      start,
      named,
    );
    if (!picked)
      return this.say("The server did not answer. Type the order, or pick again in a moment.");
    const typed = this.value.slice(at, at + this.value.length - asked.length);
    if (this.value !== asked.slice(0, at) + typed + asked.slice(at))
      return this.#pick(hex, start, named);
    if (picked.line === asked) return start ? this.say(picked.hint) : undefined;
    const before = [...picked.line].slice(0, picked.cursor ?? undefined).join("");
    const cursor = before.length + typed.length;
    this.#tap(before + typed + picked.line.slice(before.length));
    this.input.setSelectionRange(cursor, cursor);
    this.listener.read(picked.drawn);
    if (picked.whole) this.reading.follow("");
    this.say(picked.whole && "Send it. ", picked.hint);
    if (picked.whole && matchMedia("(pointer: fine)").matches) this.input.focus();
  }

  /** Empties the line into the history. */
  take() {
    const { value } = this;
    if (this.#back) this.remember(this.#typed);
    this.remember(value);
    this.#back = 0;
    this.write("");
    return value;
  }

  /** @param {string} line */
  remember(line) {
    if (line.trim() && line !== this.#history[0]) this.#history.unshift(line);
    this.earlier.hidden = !this.#history.length;
  }

  /** @param {number} way */
  #recall(way) {
    if (!this.#back) this.#typed = this.value;
    this.#back = Math.max(0, Math.min(this.#back + way, this.#history.length));
    this.write(this.#history[this.#back - 1] ?? this.#typed);
  }

  /** @param {(import("../base/dom.js").Child)[]} parts */
  say(...parts) {
    fill(this.#reply, parts);
    this.#reply.scrollTop = 0;
  }

  /** @param {View | null} before */
  #tellOfTheUmpire(before) {
    const { view } = this.connection;
    const told = before && view ? rulings(before, view) : [];
    if (told.length) this.say(h("b", {}, told.join(" ")));
  }

  #changed(typing = false) {
    this.#typing = typing;
    this.#offers.undo.hidden = !this.#tapped.length;
    this.clear.hidden = !this.value;
    if (!this.value) this.#forgetWords();
    this.reading.follow(this.value);
    this.connection.storage.keepLine(this.value);
    this.listener.changed(this.value);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#offer(), typing ? THINK_MS : 0);
  }

  async #offer() {
    const { value } = this;
    const found = await this.connection.ask("complete", { line: value });
    if (value === this.value) this.#offers.show(value, found, this.#typing);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const offer = this.#offers.row.firstElementChild;
    const atTheEnd = this.input.selectionStart === this.value.length;
    if (this.reading.takes(event)) return event.preventDefault();
    if (way) this.#recall(way);
    else if (event.key === "Escape") this.take();
    else if (event.key === "ArrowRight" && atTheEnd && offer instanceof HTMLElement) offer.click();
    else return;
    event.preventDefault();
  }
}

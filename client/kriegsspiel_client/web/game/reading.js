// How the order line is read, shown just above it, and the choice among proposed readings.

import { button, div, fill, h } from "../base/dom.js";
import { RepeatGuard } from "../base/repeat-guard.js";

/** @typedef {{proposal: Proposal, window: number, words: string}} Choice `words` is its covering letter. */

const [PAUSE_MS, MID_WORD_MS] = [150, 800];
const UNREAD = [
  "proposed",
  "not-understood",
  "incomplete",
  "no-addressee",
  "unknown-name",
  "ambiguous-name",
];

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {View} view @param {Answer} answer @param {import("./seat-storage.js").Sent} sent @returns {Choice[]} */
export function choices({ status, console }, { code, window, proposals }, { line, words }) {
  const covering = console ? "" : words || line;
  const found = proposals.map((proposal) => ({ proposal, window, words: covering }));
  if (status.rulings && UNREAD.includes(code) && !console && !/^\s*refer:/i.test(line)) {
    const lines = ["Pass your line to the umpire"];
    const proposal = { lines, line: `refer: ${line}`, unread: [], spans: [], caution: "" };
    found.push({ proposal, window, words: "" });
  }
  return found;
}

/** @param {string} text @param {Span} [span] */
const unused = (text, span) => h(span?.weighty ? "mark" : "u", {}, text);

/** Its orders, and what it leaves out. @param {Proposal} proposal */
export function proposalText({ lines, unread, spans, caution }) {
  const left = unread.map((text, n) => [n ? ", " : "Left out: ", unused(text, spans[n])]);
  const orders = lines.map((line) => h("span", {}, line));
  const small = left.length > 0 && h("small", {}, left, ". ", h("b", {}, caution));
  return h("span", { class: "proposal" }, orders, small);
}

/** The server counts characters, and not halves of them. @param {string} line @param {Span[]} spans */
function marked(line, spans) {
  const letters = [...line];
  const cut = (/** @type {number} */ from, to = letters.length) => letters.slice(from, to).join("");
  const parts = spans.flatMap((span, n) => [
    cut(spans[n - 1]?.end ?? 0, span.start),
    unused(cut(span.start, span.end), span),
  ]);
  return h("q", {}, parts, cut(spans.at(-1)?.end ?? 0));
}

export class Reading {
  /** @type {Choice[]} */
  choices = [];
  #line = "";
  #title = "";
  #current = 0;
  #asking = Promise.resolve();
  // A tap neither raises a phone's keyboard nor puts it away.
  element = h("div", { class: "reading", onmousedown: (event) => event.preventDefault() });
  #repeatGuard = new RepeatGuard(this.element);

  /**
   * @param {import("./connection.js").Connection} connection
   * @param {{send: (choice: Choice) => void, edit: (choice: Choice) => void, read: (drawn: Hex[][]) => void}} listener
   */
  constructor(connection, listener) {
    this.connection = connection;
    this.listener = listener;
  }

  /** Closes any choice, and previews the line once he pauses. @param {string} line */
  async follow(line) {
    if (this.choices.length || !line) this.#show();
    this.#line = line;
    await pause(PAUSE_MS);
    this.#asking = this.#asking.then(() => this.#preview(line));
  }

  /** @param {string} line */
  async #preview(line) {
    const wanted = () => line === this.#line && !this.choices.length;
    const asks = wanted() && !["", "debrief"].includes(line.trim().toLowerCase());
    const found = asks ? await this.connection.ask("preview", { line }) : null;
    if (!wanted()) return;
    if (asks) this.listener.read(found?.drawn ?? []);
    if (found?.proposals.length) {
      const rows = found.proposals.map((each, n) => div("row", `${n + 1}`, proposalText(each)));
      const heading = this.#heading("Not exact. Send lets you choose:", found.proposals[0]);
      this.#show("proposing", heading, rows);
    } else if (found?.text && found.code === "accepted") {
      this.#show("", [h("b", { class: "good" }, "= "), found.text]);
    } else {
      const say = () => wanted() && this.#show("fault", found?.text);
      this.#show();
      if (line.endsWith(" ")) say();
      else setTimeout(say, MID_WORD_MS);
    }
  }

  /** @param {string} title @param {Proposal} proposal */
  #heading(title, { spans }) {
    return h("p", {}, title, " ", spans.length > 0 && marked(this.#line, spans));
  }

  /** @param {import("../base/dom.js").Child[]} parts */
  #show(state = "", ...parts) {
    if (state !== "choosing") this.choices = [];
    this.element.className = `reading ${state}`;
    this.element.ariaLive = state === "choosing" ? "polite" : "off";
    fill(this.element, ...parts);
  }

  /** @param {string} title @param {Choice[]} choices @param {string} line */
  offer(title, choices, line) {
    [this.#title, this.choices, this.#line] = [title, choices, line];
    this.#highlight(0);
    this.#repeatGuard.start();
  }

  /** @param {number} current */
  #highlight(current) {
    this.#current = current;
    const rows = this.choices.map((choice, n) => {
      const [send, edit] = [() => this.listener.send(choice), () => this.listener.edit(choice)];
      const face = [`${n + 1}`, proposalText(choice.proposal)];
      const take = button(face, send, { "aria-current": n === current && "true" });
      return div("row", take, button("Edit", edit, { "aria-label": `Edit ${n + 1}` }));
    });
    const how = div(
      "row",
      h("small", { class: "keys" }, "Enter or a digit sends · ↑↓ move · → edits · Esc goes back"),
      h("small", { class: "taps" }, "Tap one to send it."),
      button("Back", () => this.follow(this.#line)),
    );
    this.#show("choosing", this.#heading(this.#title, this.choices[current].proposal), rows, how);
    this.#repeatGuard.drawn(null);
    rows[current].scrollIntoView({ block: "nearest" });
  }

  /** Each press that comes too soon starts the rest again. */
  send(number = this.#current) {
    if (this.#repeatGuard.resting) this.#repeatGuard.start();
    else this.listener.send(this.choices[number]);
  }

  /** Whether the key was one of an open choice's. @param {KeyboardEvent} event */
  takes({ key, repeat, ctrlKey, metaKey, altKey }) {
    const { length } = this.choices;
    if (!length || ctrlKey || metaKey || altKey) return false;
    const way = { ArrowUp: length - 1, ArrowDown: 1 }[key];
    if (way !== undefined) this.#highlight((this.#current + way) % length);
    else if (key === "ArrowRight") this.listener.edit(this.choices[this.#current]);
    else if (key === "Escape") this.follow(this.#line);
    else if (Number(key) >= 1 && Number(key) <= length) {
      if (!repeat) this.send(Number(key) - 1);
    } else {
      if (["ArrowLeft", "Home"].includes(key)) this.follow(this.#line);
      return false;
    }
    return true;
  }
}

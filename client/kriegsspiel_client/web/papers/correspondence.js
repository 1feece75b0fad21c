// All his letters, sent and received. The server searches them, and gives a page at a time.

import { button, cards, div, fill, h, named, plainButton, quiet } from "../base/dom.js";
import { counted, hour, shortened } from "../base/format.js";
import { showDialog } from "../game/dialogs.js";
import { Panel } from "../game/panel.js";
import { me } from "../game/view-queries.js";
import { answerButtons, answersTo, postmark } from "./letter-card.js";

const PAUSE_MS = 200;
const EXCERPT = 220;

/** The part of a long text in which the first word sought is found. @param {string} text @param {string} words */
function excerpt(text, words) {
  const at = text.toLowerCase().indexOf(words.trim().toLowerCase().split(" ")[0]);
  const start = text.lastIndexOf(" ", at - EXCERPT / 4) + 1;
  return shortened(at > EXCERPT / 2 ? `…${text.slice(start)}` : text, EXCERPT);
}

export class Correspondence {
  /** @type {Paper[]} */
  #papers = [];
  #total = 0;
  /** What the papers on show were found for. */
  #asked = "";
  #timer = 0;
  #list = new Panel();
  #count = h("p", { class: "quiet", role: "status" });
  #writer = h("select", { "aria-label": "Writer", onchange: () => this.#sought() });
  #writers = "";

  /** @param {Briefing} briefing @param {import("../game/panel.js").Acts} acts */
  constructor(briefing, acts) {
    this.briefing = briefing;
    this.acts = acts;
    this.storage = acts.connection.storage;
    /** The letter that was open when the page was last loaded. */
    this.reopen = this.storage.place.paper;
    this.words = h("input", {
      type: "search",
      "aria-label": "Search the letters",
      placeholder: "Search",
      value: this.storage.place.words,
      oninput: () => {
        clearTimeout(this.#timer);
        this.#timer = setTimeout(() => this.#sought(), PAUSE_MS);
      },
    });
    this.#offerWriters([]);
    const search = h("div", { class: "row search", role: "search" }, this.words, this.#writer);
    this.element = div("", search, this.#count, this.#list.element);
  }

  /** To be called whenever it is on show and the view may have changed. */
  async show() {
    const { connection } = this.acts;
    const { words, writer, papers: wanted } = this.storage.place;
    const { status, desk, letters, log } = connection.view ?? {};
    const latest = [
      letters?.length,
      letters?.at(-1)?.id,
      log?.at(-1)?.id,
      desk?.written,
      desk?.with_umpire,
    ];
    const asked = JSON.stringify([words, writer, wanted, status?.window, latest]);
    if (asked === this.#asked) return this.#draw();
    this.#asked = asked;
    /** @type {Map<string, Paper>} A letter that comes between two pages pushes one over. */
    const papers = new Map();
    let [skip, found] = [0, /** @type {Found | null} */ (null)];
    do {
      found = await connection.ask("search", { words: shortened(words, 200), writer, skip });
      if (asked !== this.#asked) return;
      if (!found) return this.#failed();
      for (const paper of found.papers) papers.set(paper.key, paper);
      skip += found.papers.length;
    } while (found.papers.length && skip < Math.min(wanted, found.total));
    [this.#papers, this.#total] = [[...papers.values()], found.total];
    this.#offerWriters(found.writers);
    fill(this.#count, found.total > 0 && `${counted(found.total, "paper")}, the latest first.`);
    this.#draw();
    const open = papers.get(this.reopen);
    this.reopen = "";
    if (open) this.#open(open);
  }

  #failed() {
    this.#asked = "";
    fill(this.#count, "The letters will be fetched when the connection is mended.");
  }

  #sought() {
    this.storage.keepPlace({ words: this.words.value, writer: this.#writer.value, papers: 0 });
    this.show();
  }

  /** @param {string[]} writers */
  #offerWriters(writers) {
    const { writer } = this.storage.place;
    const names = [...new Set([...writers, writer])].filter((name) => name && name !== "me");
    if (JSON.stringify(names) === this.#writers) return;
    this.#writers = JSON.stringify(names);
    const { view } = this.acts.connection;
    const own = view && me(view) ? [["me", "Sent by you"]] : [];
    const all = [["", "Every writer"], ...own, ...names.map((name) => [name, `From ${name}`])];
    fill(
      this.#writer,
      all.map(([value, label]) => h("option", { value, selected: value === writer }, label)),
    );
  }

  /** @param {Paper} paper */
  #answers({ letter }) {
    const { view } = this.acts.connection;
    return letter && view ? answersTo(this.briefing, view, letter, this.acts) : [];
  }

  /** @param {Paper} paper */
  #fate({ letter, fate }) {
    return letter ? postmark(this.briefing, letter) : fate;
  }

  /** @param {Paper} paper */
  #hour({ letter, clock }) {
    return hour(this.briefing, letter?.written ?? clock);
  }

  #draw() {
    const { words, writer } = this.storage.place;
    const papers = this.#papers;
    const labels = papers.map((paper) => this.#answers(paper).map(([label]) => label));
    const older = () => {
      this.storage.keepPlace({ papers: papers.length + 1 });
      this.show();
    };
    this.#list.show([papers, labels, this.#total, words, writer], () => [
      cards(
        papers.map((paper) => this.#card(paper, words)),
        words || writer ? "Nothing matches." : "Nothing has been written or received.",
      ),
      papers.length < this.#total && div("buttons", button("Older letters", older)),
    ]);
  }

  /** @param {Paper} paper @param {string} words */
  #card(paper, words) {
    const heading = [h("time", {}, this.#hour(paper)), named(paper.heading)];
    const text = excerpt(paper.text, words);
    const whole = text !== paper.text && button("Read it all", () => this.#open(paper));
    return h(
      "li",
      { class: paper.letter ? "letter" : "letter own" },
      plainButton(heading, () => this.#open(paper), "Open it"),
      h("p", { class: "text", dir: "auto" }, text),
      h("p", { class: "fate" }, this.#fate(paper)),
      whole,
      answerButtons(this.#answers(paper)),
    );
  }

  /** @param {Paper} paper */
  #open(paper) {
    const place = paper.letter?.about ?? paper.letter?.at;
    /** @type {[string, (() => void)?][]} */
    const choices = [...this.#answers(paper), ["Close"]];
    if (place) choices.unshift(["Show on the map", () => this.acts.point(place)]);
    const when = quiet([this.#hour(paper), this.#fate(paper)].filter(Boolean).join(" · "));
    const text = h("p", { class: "text", dir: "auto" }, paper.text);
    this.storage.keepPlace({ paper: paper.key });
    const dialog = showDialog(paper.heading, [when, text], choices);
    dialog.addEventListener("close", () => this.storage.keepPlace({ paper: "" }));
  }
}

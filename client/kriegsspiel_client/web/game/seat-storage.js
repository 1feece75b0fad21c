// What the browser keeps for a seat, so that nothing is lost if a sleeping phone drops the page.

/**
 * @typedef {object} Sent
 * @property {string} id
 * @property {number} window
 * @property {string} line
 * @property {string} [words] What he first typed, if the line was proposed to him.
 * @property {Draft} [letter] To go back to the editor, if it is refused.
 */
/** @typedef {{to: string, text: string}} Draft */
/**
 * @typedef {object} Kept
 * @property {string} title
 * @property {string} line The last that was typed in any tab, and not sent.
 * @property {Draft} letter The draft that was last changed.
 * @property {Draft[]} drafts The others, one for each reader.
 * @property {Sent[]} unanswered
 * @property {number} read The last letter that he has had before him.
 * @property {number} summary The last summary that he has had before him, by its id in the log.
 */
/**
 * Where he is in the page. Each tab has its own.
 * @typedef {object} Place
 * @property {string} tab
 * @property {boolean} enemy The list of the enemy is on show, in place of his own forces.
 * @property {string} words
 * @property {string} writer What he is searching his letters for.
 * @property {number} papers How many of those found he has asked to see.
 * @property {string} paper The key of the one that is open.
 * @property {string} writingTo The reader of the letter in the open editor.
 * @property {boolean} debrief
 */

const PREFIX = `kriegsspiel ${location.pathname} `;
/** @type {Kept} */
const EMPTY = {
  title: "",
  line: "",
  letter: { to: "", text: "" },
  drafts: [],
  unanswered: [],
  read: 0,
  summary: 0,
};
/** @type {Place} */
const START = {
  tab: "",
  enemy: false,
  words: "",
  writer: "",
  papers: 0,
  paper: "",
  writingTo: "",
  debrief: false,
};

/** A private window may have no storage. Then things last as long as the page. @template T @param {() => T} use */
function stored(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** Another tab may have the same seat, so all is read afresh before it is changed. */
export class SeatStorage {
  /** @type {Kept | null} What could not be stored. */
  #unsaved = null;
  /** @type {(() => void) | null} Told when a draft may have changed, other than by typing here. */
  onchange = null;

  /** @param {string} code */
  constructor(code) {
    this.key = PREFIX + code;
    this.line = stored(() => sessionStorage.getItem(this.key)) ?? this.kept.line;
    this.words = stored(() => sessionStorage.getItem(`${this.key} words`)) ?? "";
    const place = () => JSON.parse(sessionStorage.getItem(`${this.key} place`) ?? "null");
    /** @type {Place} */
    this.place = { ...START, ...stored(place) };
    addEventListener("storage", () => this.onchange?.());
  }

  /** @returns {Kept} */
  get kept() {
    const read = () => JSON.parse(localStorage.getItem(this.key) ?? "null");
    return this.#unsaved ?? { ...EMPTY, ...stored(read) };
  }

  /** @param {Partial<Kept>} change */
  keep(change) {
    this.#unsaved = { ...this.kept, ...change };
    stored(() => {
      localStorage.setItem(this.key, JSON.stringify(this.#unsaved));
      this.#unsaved = null;
    });
  }

  /** Each tab has its own line. A new one starts with the last that was typed. @param {string} line */
  keepLine(line) {
    if (line !== this.line && (line || this.kept.line === this.line)) this.keep({ line });
    this.line = line;
    stored(() => sessionStorage.setItem(this.key, line));
  }

  /** What he first typed, while this tab's line is a proposal that he is editing. @param {string} words */
  keepWords(words) {
    this.words = words;
    stored(() => sessionStorage.setItem(`${this.key} words`, words));
  }

  /** @param {Partial<Place>} change */
  keepPlace(change) {
    this.place = { ...this.place, ...change };
    stored(() => sessionStorage.setItem(`${this.key} place`, JSON.stringify(this.place)));
  }

  /** The latest first. */
  get drafts() {
    const { letter, drafts } = this.kept;
    return [letter, ...drafts].filter(({ text }) => text);
  }

  /** @param {string} reader */
  draftTo(reader) {
    return this.drafts.find(({ to }) => to === reader)?.text ?? "";
  }

  /** @param {Draft} letter */
  keepDraft(letter) {
    this.keep({ letter, drafts: this.drafts.filter(({ to }) => to !== letter.to) });
  }

  /** A letter that has not gone goes before whatever he has begun to the same reader. @param {Draft} letter */
  giveBack({ to, text }) {
    const begun = this.draftTo(to);
    const isThere = `\n\n${begun}\n\n`.includes(`\n\n${text}\n\n`);
    if (!isThere) this.keepDraft({ to, text: begun ? `${text}\n\n${begun}` : text });
    this.onchange?.();
  }

  forget() {
    stored(() => localStorage.removeItem(this.key));
    stored(() => sessionStorage.removeItem(this.key));
    stored(() => sessionStorage.removeItem(`${this.key} words`));
    stored(() => sessionStorage.removeItem(`${this.key} place`));
  }
}

/** The codes of the seats that this browser has sat in. */
export const knownCodes = () =>
  (stored(() => Object.keys(localStorage)) ?? [])
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length));

// Keeps the reader's place for as long as the tab lasts, so that a reload comes back to it.

/** @template T */
export class Bookmark {
  /** @param {string[]} names Enough to tell it from any other game's or seat's. */
  constructor(...names) {
    this.key = ["kriegsspiel bookmark", ...names].join(" ");
  }

  /** A private window may have no storage. @returns {T | null} */
  read() {
    try {
      return JSON.parse(sessionStorage.getItem(this.key) ?? "null");
    } catch {
      return null;
    }
  }

  /** @param {T} place */
  keep(place) {
    try {
      sessionStorage.setItem(this.key, JSON.stringify(place));
    } catch {
      // Then a reload starts afresh.
    }
  }
}

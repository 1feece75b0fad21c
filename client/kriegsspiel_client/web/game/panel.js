// A sidebar panel that is rebuilt only when its data changes.

import { fill, h } from "../base/dom.js";

/**
 * What a panel may do to the rest of the board.
 * @typedef {object} Acts
 * @property {(line: string) => void} send
 * @property {(line: string, hint?: string) => void} suggest Puts it in the order line, for him to change or send.
 * @property {(hex: Hex | null) => void} point
 * @property {(to?: string) => void} letter
 * @property {(seat: string | null) => void} watch
 * @property {(page: string) => void} browse Opens one of the umpire's pages.
 * @property {import("./connection.js").Connection} connection
 */

const CONTROLS = "button, input, select, summary";

/** A list that is built afresh when its facts change, without the keyboard losing its place. */
export class Panel {
  element = h("div");
  #facts = "";

  /** @param {unknown} facts @param {() => import("../base/dom.js").Child} build */
  show(facts, build) {
    const now = JSON.stringify(facts);
    if (now === this.#facts) return;
    this.#facts = now;
    const controls = () => [...this.element.querySelectorAll(CONTROLS)];
    const place = document.activeElement ? controls().indexOf(document.activeElement) : -1;
    fill(this.element, build());
    const again = place < 0 ? null : (controls()[place] ?? this.element);
    if (again instanceof HTMLElement) again.focus({ preventScroll: true });
  }
}

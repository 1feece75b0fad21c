// The ways in which the order line could go on, as buttons. They are enough to write a whole order.

import { button, div, fill, h } from "../base/dom.js";

const TAB_STOPS = 8;

/** A tap neither raises a phone's keyboard nor puts it away. @param {Event} event */
const onmousedown = (event) => event.preventDefault();

/**
 * Each as its label and the line that it makes. The last word of a line that was tapped is
 * finished, so that 'Alde' is not taken for the beginning of 'Aldenau'.
 * @param {string} line @param {Completions} found @param {boolean} typed
 */
function waysOn(line, { start, options, following }, typed) {
  // The server counts characters, and not halves of them.
  const stem = [...line].slice(0, start).join("");
  const finishing = options.map((option) => [option.trim(), stem + option]);
  const next = following.map((option) => [option.trim(), line + option]);
  const all = typed ? [...finishing, ...next] : next.length ? next : finishing;
  return all.filter(([, made], n) => made !== line && all.findIndex(([, x]) => x === made) === n);
}

export class Offers {
  row = h("div", { class: "offers", role: "group", "aria-label": "Ways to go on" });

  /** @param {(line: string, byKey: boolean) => void} take @param {() => void} undo */
  constructor(take, undo) {
    this.take = take;
    this.undo = button("⌫", undo, { "aria-label": "Undo the last tap", hidden: true, onmousedown });
    const spread = () => this.#spread(!this.element.classList.contains("spread"));
    this.more = button("", spread, { hidden: true, onmousedown });
    /** @type {HTMLElement} */
    this.element = div("ways", this.undo, this.row, this.more);
    this.#spread(false);
    new ResizeObserver(() => this.#fit()).observe(this.element);
    document.addEventListener("pointerdown", ({ target }) => {
      if (!(target instanceof Node && this.element.contains(target))) this.#spread(false);
    });
  }

  /** @param {string} line @param {Completions | null} found @param {boolean} typed */
  show(line, found, typed) {
    const offers = (found ? waysOn(line, found, typed) : []).map(([label, made]) => {
      const onclick = (/** @type {MouseEvent} */ event) => {
        this.#spread(false);
        this.take(made, !event.detail);
      };
      return h("button", { type: "button", onclick, onmousedown }, label);
    });
    fill(this.row, offers);
    this.row.scrollLeft = 0;
    this.#spread(offers.length > 0 && this.element.classList.contains("spread"));
    this.#fit();
  }

  /** Lays them all out over the map, or puts them back in their row. @param {boolean} on */
  #spread(on) {
    this.element.classList.toggle("spread", on);
    fill(this.more, on ? "Fewer ▾" : "More ▴");
    this.more.setAttribute("aria-expanded", String(on));
    for (const [n, offer] of this.row.querySelectorAll("button").entries())
      offer.tabIndex = on || n < TAB_STOPS ? 0 : -1;
  }

  #fit() {
    if (this.element.classList.contains("spread")) return;
    this.more.hidden = true;
    this.more.hidden = this.row.scrollWidth <= this.row.clientWidth;
  }
}

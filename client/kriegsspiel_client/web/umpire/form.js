// One form: its blanks, and the line that they make.

import { button, div, fill, h, quiet } from "../base/dom.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

let made = 0;

/** @param {Blank} blank @param {string} id @returns {Control} */
function control({ kind, value, options, optional }, id) {
  const common = { id, required: !optional };
  if (kind === "prose") return h("textarea", { ...common, rows: 4 }, value);
  if (kind === "number") return h("input", { ...common, type: "number", value });
  const list = options.length > 0 && `${id}-list`;
  if (kind !== "choice") return h("input", { ...common, value, list, autocomplete: "off" });
  const rows = options.map(([key, label]) =>
    h("option", { value: key, selected: key === value }, label),
  );
  return h("select", { id }, rows);
}

export class FormView {
  /** @type {(Control | null)[]} One for each blank, but none for a fixed one. */
  #controls = [];
  #line = h("output", { class: "typed text", "aria-live": "off" });
  #refusal = h("p", { class: "bad", role: "alert" });

  /**
   * @param {Form} form
   * @param {{send: () => void, pick: (picked: (hex: Hex) => void) => void}} acts
   */
  constructor(form, acts) {
    this.form = form;
    this.id = `form-${++made}`;
    const rows = form.blanks.map((blank, n) => this.#row(blank, `${this.id}-${n}`, acts.pick));
    const isTime = (/** @type {number} */ n) => form.blanks[n].kind === "time";
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      acts.send();
    };
    this.element = h(
      "form",
      { id: this.id, onsubmit, oninput: () => this.#changed() },
      form.hint && quiet(form.hint),
      rows.filter((_, n) => !isTime(n)),
      rows.filter((_, n) => isTime(n)),
      form.warning && h("p", { class: "warning" }, form.warning),
      h("p", { class: "will-send" }, h("span", { class: "quiet" }, "It will send: "), this.#line),
      this.#refusal,
    );
    this.#changed();
  }

  /** A blank that is empty is left out, with the words around it. */
  get line() {
    const parts = this.form.blanks.map(({ value, before, after }, n) => {
      const now = this.#controls[n]?.value.trim() ?? value;
      return now && before + now + after;
    });
    return parts.join("");
  }

  /** @param {string} text */
  refused(text) {
    fill(this.#refusal, `✗ Refused. ${text}`);
    this.#refusal.scrollIntoView({ block: "nearest" });
  }

  /** The first blank, so that typing replaces what it holds. Says whether there is one. */
  focus() {
    const first = this.element.querySelector("input, select, textarea");
    if (first instanceof HTMLElement) first.focus();
    if (first instanceof HTMLInputElement) first.select();
    return first !== null;
  }

  #changed() {
    fill(this.#line, this.line);
    fill(this.#refusal);
  }

  /** @param {Blank} blank @param {string} id @param {(picked: (hex: Hex) => void) => void} pick */
  #row(blank, id, pick) {
    const field = blank.kind === "fixed" ? null : control(blank, id);
    this.#controls.push(field);
    if (!field) return null;
    const picked = (/** @type {Hex} */ hex) => {
      field.value = String(hex);
      this.#changed();
    };
    const offers = blank.kind === "choice" ? [] : blank.options;
    const suggestions = offers.map(([value]) => h("option", { value }));
    return div(
      "blank",
      h(
        "label",
        { for: id },
        blank.label,
        blank.optional && blank.kind !== "choice" && ", if you like",
      ),
      div("row", field, blank.kind === "place" && button("Pick on the map", () => pick(picked))),
      offers.length > 0 && h("datalist", { id: `${id}-list` }, suggestions),
    );
  }
}

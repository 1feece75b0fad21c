// Tabs, with panels of which one shows at a time.

import { button, h } from "./dom.js";

let made = 0;

export class Tabs {
  /**
   * @param {string} label
   * @param {Record<string, HTMLElement>} panels By their titles.
   * @param {(title: string) => void} opened
   */
  constructor(label, panels, opened = () => {}) {
    this.panels = panels;
    this.opened = opened;
    this.current = "";
    /** @type {Record<string, HTMLButtonElement>} */
    this.tabs = {};
    for (const [title, panel] of Object.entries(panels)) {
      const id = `tab-${++made}`;
      const face = [title, h("span", { class: "badge" })];
      this.tabs[title] = button(face, () => this.open(title), { role: "tab", id });
      panel.setAttribute("role", "tabpanel");
      panel.setAttribute("aria-labelledby", id);
      panel.tabIndex = 0;
    }
    const onkeydown = (/** @type {KeyboardEvent} */ event) => this.#step(event);
    const attributes = { role: "tablist", "aria-label": label, onkeydown };
    this.bar = h("div", attributes, Object.values(this.tabs));
    this.#show(Object.keys(panels)[0]);
  }

  /** @param {string} title */
  open(title) {
    this.#show(title);
    this.opened(title);
  }

  /** @param {string} title @param {number} count */
  badge(title, count) {
    const badge = this.tabs[title].lastChild;
    if (badge) badge.textContent = count ? String(count) : "";
  }

  /** @param {string} title */
  #show(title) {
    this.current = title;
    for (const [each, tab] of Object.entries(this.tabs)) {
      tab.setAttribute("aria-selected", String(each === title));
      tab.tabIndex = each === title ? 0 : -1;
      this.panels[each].hidden = each !== title;
    }
  }

  /** @param {KeyboardEvent} event */
  #step(event) {
    const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!way) return;
    const titles = Object.keys(this.tabs).filter((title) => this.tabs[title].offsetParent);
    this.open(titles[(titles.indexOf(this.current) + way + titles.length) % titles.length]);
    this.tabs[this.current].focus();
  }
}

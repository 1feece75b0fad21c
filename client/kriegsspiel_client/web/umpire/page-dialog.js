// The dialog in which the umpire reads pages and fills in forms, with a way back through them.

import { button, div, fill, h } from "../base/dom.js";
import { RepeatGuard } from "../base/repeat-guard.js";
import { Panel } from "../game/panel.js";
import { FormView } from "./form.js";
import { pageBody } from "./page.js";

/** @typedef {{name: string, page: Page, form?: FormView, window: number}} Screen A form is for the window in which it was read. */
/**
 * @typedef {object} DialogActs
 * @property {(name: string) => Promise<Page | null>} browse
 * @property {() => number} window
 * @property {(line: string, window: number) => void} send
 * @property {(picked: (hex: Hex | null) => void) => void} pick Asks for a hex on the map.
 * @property {(text: string) => void} say
 */

export class PageDialog {
  /** @type {Screen[]} The last is on show. */
  #screens = [];
  /** @type {{line: string, screen: Screen} | null} */
  #awaited = null;
  /** Goes up whenever he moves on, so that a page which comes late is dropped. */
  #turn = 0;
  #title = h("h2", { id: "page-title" });
  #done = h("p", { class: "good", role: "status" });
  #list = new Panel();
  #body = h("div", { class: "page", tabindex: 0, role: "group", "aria-label": "Its text" });
  #buttons = div("buttons");
  #sending = h("span");
  #guard = new RepeatGuard(this.#sending);

  /** @param {DialogActs} acts */
  constructor(acts) {
    this.acts = acts;
    const marks = { class: "pages", "aria-labelledby": "page-title", oncancel: () => this.close() };
    this.element = h("dialog", marks, this.#title, this.#done, this.#body, this.#buttons);
  }

  /** @param {string} name @param {Page} [fallback] For when the server has no such page. */
  async open(name, fallback) {
    await this.#go(name, [], fallback);
  }

  close() {
    this.#turn++;
    this.#screens = [];
    this.#awaited = null;
    this.element.close();
    this.element.remove();
  }

  /** The game has changed. A form that he is filling in is left alone. */
  async refresh() {
    const [screen, turn] = [this.#screens.at(-1), this.#turn];
    if (!screen || screen.form) return;
    const window = this.acts.window();
    const page = await this.acts.browse(screen.name);
    if (!page || page.asks || turn !== this.#turn) return;
    Object.assign(screen, { page, window });
    fill(this.#title, page.title);
    this.#drawList(screen);
  }

  /** Says whether the answer was a refusal, which the form now shows. @param {Answer} answer @param {string} line */
  answered(answer, line) {
    const screen = this.#awaited?.line === line ? this.#awaited.screen : null;
    if (!screen?.form) return false;
    this.#awaited = null;
    if (screen !== this.#screens.at(-1)) return false;
    const { then } = screen.form.form;
    if (!answer.ok && !answer.proposals.length) {
      screen.window = this.acts.window();
      screen.form.refused(answer.text);
      return true;
    }
    if (answer.ok && then) {
      const again = this.#screens.findIndex(({ name }) => name === then);
      const kept = this.#screens.slice(0, again);
      this.#go(then, kept).then(() => fill(this.#done, `✓ ${answer.text}`));
    } else this.close();
    return false;
  }

  /** @param {string} name @param {Screen[]} under @param {Page} [fallback] */
  async #go(name, under, fallback) {
    const [turn, window] = [++this.#turn, this.acts.window()];
    const page = (await this.acts.browse(name)) ?? fallback;
    if (turn !== this.#turn) return;
    if (page) {
      const form = page.asks ? this.#formView(page.forms[0]) : undefined;
      this.#show([...under, { name, page, form, window }]);
    } else {
      this.close();
      this.acts.say("That cannot be had just now.");
    }
  }

  /** @param {Form} form */
  #formView(form) {
    return new FormView(form, { send: () => this.#send(), pick: (picked) => this.#pick(picked) });
  }

  #send() {
    const screen = this.#screens.at(-1);
    if (!screen?.form || this.#awaited?.screen === screen) return;
    this.#awaited = { line: screen.form.line, screen };
    this.acts.send(screen.form.line, screen.window);
  }

  /** @param {(hex: Hex) => void} picked */
  #pick(picked) {
    const screens = this.#screens;
    this.close();
    this.acts.pick((hex) => {
      if (hex) picked(hex);
      this.#show(screens);
    });
  }

  #back() {
    this.#show(this.#screens.slice(0, -1));
    this.refresh();
  }

  /** @param {Screen} screen */
  #drawList(screen) {
    const fillIn = (/** @type {Form} */ form) => {
      const top = this.#screens.at(-1) ?? screen;
      this.#show([...this.#screens, { ...top, form: this.#formView(form) }]);
    };
    const open = (/** @type {string} */ name) => this.#go(name, this.#screens);
    this.#list.show(screen.page, () => pageBody(screen.page, open, fillIn));
  }

  /** @param {Screen[]} screens */
  #show(screens) {
    this.#turn++;
    this.#screens = screens;
    const screen = screens[screens.length - 1];
    const { page, form } = screen;
    fill(this.#title, form && !page.asks ? `${page.title}: ${form.form.title}` : page.title);
    fill(this.#done);
    if (!form) this.#drawList(screen);
    const lead = page.asks && page.text && h("p", { class: "text" }, page.text);
    fill(this.#body, form ? [lead, form.element] : this.#list.element);
    this.#body.scrollTop = 0;
    const send = form && h("button", { class: "primary", form: form.id }, "Send it");
    fill(this.#sending, send);
    const back = screens.length > 1 && button("Back", () => this.#back());
    fill(
      this.#buttons,
      back,
      button("Close", () => this.close()),
      form && this.#sending,
    );
    if (!this.element.open) {
      document.body.append(this.element);
      this.element.showModal();
    }
    // The second of two taps must not send a form that the first has opened.
    this.#guard.start();
    const typing = matchMedia("(pointer: fine)").matches && form?.focus();
    if (!typing) this.#body.focus({ preventScroll: true });
  }
}

// The debrief, in the board's place. An umpire may lead it, and then every screen follows his.

import { closeOnBack } from "../base/back-button.js";
import { button, fill, h, toggle } from "../base/dom.js";

const SETTLE_MS = 150;

export class DebriefScreen {
  /** @type {import("../debrief/debrief-view.js").DebriefView | null} */
  #debrief = null;
  #opening = false;
  #leading = false;
  #timer = 0;
  #closed = () => {};
  #led = h("span", { role: "status" });
  element = h("div", { class: "debriefing", hidden: true });

  /** @param {import("./connection.js").Connection} connection @param {HTMLElement} board */
  constructor(connection, board) {
    this.connection = connection;
    this.board = board;
  }

  /** Says whether it could be had. */
  async open() {
    if (this.#debrief || this.#opening) return true;
    this.#opening = true;
    const asked = this.connection.ask("recall");
    const module = await import("../debrief/debrief-view.js").catch(() => null);
    const recalled = await asked;
    this.#opening = false;
    if (!module || !recalled?.debrief) return false;
    const { view } = this.connection;
    const lead = toggle("Lead everyone", "Lead everyone", (on) => this.#toggle(on), this.#leading);
    const back = button("‹ Back to the game", () => this.close());
    const controls = [back, view?.console && view.status.result && lead, this.#led];
    const bar = h("nav", { class: "buttons", "aria-label": "The debrief" }, controls);
    this.#debrief = new module.DebriefView(recalled.debrief, () => this.#leading && this.#lead());
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    fill(this.element, bar, h("main", {}, this.#debrief.element));
    [this.element.hidden, this.board.hidden] = [false, true];
    back.focus();
    this.#closed = closeOnBack(() => this.close());
    this.connection.storage.keepPlace({ debrief: true });
    this.#follow(view?.status.pointer ?? null);
    return true;
  }

  close() {
    this.#closed();
    this.connection.storage.keepPlace({ debrief: false });
    this.#debrief?.stop();
    this.#debrief = null;
    fill(this.element);
    [this.element.hidden, this.board.hidden] = [true, false];
  }

  /** @param {Status} now @param {Status} [before] */
  changed(now, before) {
    const { storage, view } = this.connection;
    if (!before && storage.place.debrief && (now.result || view?.console)) this.open();
    else if (!now.result && (before ? before.result : storage.place.debrief)) this.close();
    else if (JSON.stringify(now.pointer) === JSON.stringify(before?.pointer ?? null)) return;
    else if (this.#debrief) this.#follow(now.pointer);
    else if (now.pointer && !before?.pointer) this.open();
  }

  /** @param {Pointer | null} pointer */
  #follow(pointer) {
    const led = pointer && !this.#leading;
    fill(this.#led, led && "The umpire leads.");
    if (!led) return;
    this.#debrief?.stop();
    this.#debrief?.go(pointer);
  }

  /** @param {boolean} on */
  #toggle(on) {
    this.#leading = on;
    this.#lead();
  }

  #lead() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      const at = this.#leading ? this.#debrief?.at : null;
      const through = at?.leader ? ` through ${at.leader}` : "";
      const letter = at?.letter == null ? "" : ` with letter ${at.letter}`;
      this.connection.send(at ? `lead ${at.step}${through}${letter}` : "lead off");
    }, SETTLE_MS);
  }
}

// The panels beside the map, or on a phone under it.

import { button, div, h, section } from "../base/dom.js";
import { RepeatGuard } from "../base/repeat-guard.js";
import { Tabs } from "../base/tabs.js";
import { desk } from "./desk.js";
import { helpPanel } from "./dialogs.js";
import { news } from "./dispatches.js";
import { forces } from "./forces.js";
import { Panel } from "./panel.js";
import { consolePanel } from "./umpire-console.js";
import { isUmpire } from "./view-queries.js";

const NARROW = matchMedia("(max-width: 760px)");

export class Sidebar {
  #news = new Panel();
  #forces = new Panel();
  #desk = new Panel();
  /** @type {View | null} */
  #view = null;

  /** @param {Briefing} briefing @param {import("./seat-storage.js").SeatStorage} storage @param {import("./panel.js").Acts} acts */
  constructor(briefing, storage, acts) {
    this.briefing = briefing;
    this.storage = storage;
    this.acts = acts;
    this.readBefore = storage.kept.read;
    this.work = isUmpire(briefing) ? "Console" : "Desk";
    const panels = {
      Map: h("div"),
      [this.work]: this.#desk.element,
      News: this.#news.element,
      Forces: this.#forces.element,
      Briefing: helpPanel(briefing, acts.suggest),
    };
    this.repeatGuard = new RepeatGuard(this.#desk.element);
    this.tabs = new Tabs("Papers", panels, () => {
      // On a phone the panel unfolds under the finger.
      if (NARROW.matches) this.repeatGuard.start();
      this.#opened();
    });
    this.tabs.tabs.Map.classList.add("map-tab");
    this.element = section("sidebar", "Papers", this.tabs.bar, Object.values(panels));
    const fit = () =>
      this.tabs.open(NARROW.matches ? "Map" : isUmpire(briefing) ? this.work : "Forces");
    NARROW.addEventListener("change", fit);
    fit();
  }

  /** On a phone, gives the map its room again. */
  makeWay() {
    if (NARROW.matches) this.tabs.open("Map");
  }

  /** A window has opened. What was unread stays marked until the next. */
  turnOver() {
    this.readBefore = this.storage.kept.read;
    this.#news.element.scrollTop = 0;
    if (!NARROW.matches && this.work === "Desk") this.tabs.open("News");
  }

  /** @param {View} view @param {string | null} watched */
  show(view, watched) {
    const { briefing, acts } = this;
    const { status, picture, console, letters, log } = view;
    this.#view = view;
    const writes = !briefing.spectator && !status.result && !console;
    const write = button("Write a letter", () => acts.letter());
    this.#news.show([letters, log, this.readBefore, writes], () => [
      writes && div("buttons", write),
      news(briefing, view, this.readBefore, acts),
    ]);
    this.#forces.show([picture.units, picture.ages, view.desk.attending], () =>
      forces(briefing, view, acts),
    );
    if (console)
      this.#desk.show([console, status.state, status.window, watched], () =>
        consolePanel(briefing, view, console, watched, acts),
      );
    else
      this.#desk.show([view.desk, status, picture.score, picture.progress], () =>
        desk(briefing, view, acts),
      );
    const rows = console ? [console.queue, console.held?.told] : [view.desk.written];
    const ids = rows.map((each) => each?.map(({ id }) => id));
    this.repeatGuard.drawn([status.window, status.state, ids, view.desk.to_comply_with]);
    const waiting = console?.queue.filter(({ id }) => id !== null) ?? view.desk.written;
    this.tabs.badge(this.work, waiting.length);
    this.#opened();
  }

  #opened() {
    const letters = this.#view?.letters ?? [];
    this.element.classList.toggle("folded", this.tabs.current === "Map");
    if (this.tabs.current === "News" && letters.length)
      this.storage.keep({ read: letters[letters.length - 1].id });
    const unread = letters.filter(({ id }) => id > this.storage.kept.read);
    this.tabs.badge("News", this.#view?.console ? 0 : unread.length);
  }
}

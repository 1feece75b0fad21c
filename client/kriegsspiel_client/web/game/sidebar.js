// The panels beside the map, or on a phone under it.

import { closeOnBack } from "../base/back-button.js";
import { button, div, h, section } from "../base/dom.js";
import { RepeatGuard } from "../base/repeat-guard.js";
import { Tabs } from "../base/tabs.js";
import { Correspondence } from "../papers/correspondence.js";
import { knownEnemy } from "../papers/known-enemy.js";
import { isSummary, summary } from "../papers/summary.js";
import { desk } from "./desk.js";
import { helpPanel, showDialog } from "./dialogs.js";
import { news } from "./dispatches.js";
import { forces } from "./forces.js";
import { Panel } from "./panel.js";
import { consolePanel } from "./umpire-console.js";
import { isUmpire, me } from "./view-queries.js";

const NARROW = matchMedia("(max-width: 760px)");

export class Sidebar {
  #news = new Panel();
  #newsIsStale = false;
  #forces = new Panel();
  #desk = new Panel();
  /** @type {View | null} */
  #view = null;
  /** @type {(() => void) | null} Set while Back would fold the panel away. */
  #folded = null;

  /** @param {Briefing} briefing @param {import("./seat-storage.js").SeatStorage} storage @param {import("./panel.js").Acts} acts */
  constructor(briefing, storage, acts) {
    this.briefing = briefing;
    this.storage = storage;
    this.acts = acts;
    this.readBefore = storage.kept.read;
    this.work = isUmpire(briefing) ? "Console" : "Desk";
    this.letters = new Correspondence(briefing, {
      ...acts,
      point: (hex) => this.#showOnTheMap(hex),
    });
    const panels = {
      Map: h("div"),
      [this.work]: this.#desk.element,
      News: this.#news.element,
      Forces: this.#forces.element,
      Letters: this.letters.element,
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
    const { tab } = storage.place;
    if (tab in panels && tab !== "Map") this.tabs.open(tab);
    else fit();
    acts.connection.watchers.push((before) => {
      if (!before) this.#reopenTheEditor();
      // One who has been here all along, and has only let a deadline go by, is not interrupted.
      if (before?.desk.played_by !== this.#view?.desk.played_by) this.#catchUp();
    });
  }

  #reopenTheEditor() {
    const { writingTo } = this.storage.place;
    if (writingTo && !document.querySelector("dialog[open]")) this.acts.letter(writingTo);
  }

  /** A summary that he has not seen is laid before him, once any other dialog has closed. */
  #catchUp() {
    const view = this.#view;
    const line = view?.log.findLast(isSummary);
    const fresh = line && line.clock === view?.status.clock && line.id > this.storage.kept.summary;
    if (!fresh || !me(view) || view.status.result) return;
    const other = document.querySelector("dialog[open]");
    if (other) return other.addEventListener("close", () => this.#catchUp());
    this.storage.keep({ summary: line.id });
    showDialog("How things stand", summary(line.text));
  }

  /** @param {Hex | null} hex */
  #showOnTheMap(hex) {
    this.makeWay();
    // The map must have its new size before it can bring the hex into view.
    requestAnimationFrame(() => requestAnimationFrame(() => this.acts.point(hex)));
  }

  /** @param {View} view */
  #showForces(view) {
    const { briefing, acts, storage } = this;
    const { units, contacts, ages } = view.picture;
    const enemy = Boolean(me(view)) && storage.place.enemy;
    /** @param {string} label @param {boolean} theirs */
    const choice = (label, theirs) => {
      const choose = () => {
        storage.keepPlace({ enemy: theirs });
        this.#showForces(this.#view ?? view);
      };
      return button(label, choose, { "aria-pressed": String(theirs === enemy) });
    };
    const facts = [enemy ? contacts : units, contacts.length, enemy, ages, view.desk.attending];
    this.#forces.show(facts, () => [
      me(view) &&
        div(
          "buttons",
          choice("Our forces", false),
          choice(`Known enemy (${contacts.length})`, true),
        ),
      enemy
        ? knownEnemy(briefing, view, (hex) => this.#showOnTheMap(hex))
        : forces(briefing, view, acts),
    ]);
  }

  /** On a phone, gives the map its room again. */
  makeWay() {
    if (NARROW.matches) this.tabs.open("Map");
  }

  /** A window has opened. What was unread stays marked until the next. */
  turnOver() {
    this.readBefore = this.storage.kept.read;
    this.#news.element.scrollTop = 0;
    this.#desk.element.scrollTop = 0;
    // A panel that is hidden cannot be scrolled.
    this.#newsIsStale = this.tabs.current !== "News";
    if (!NARROW.matches && this.work === "Desk") this.tabs.open("News");
  }

  /** @param {View} view @param {string | null} watched */
  show(view, watched) {
    const { briefing, acts } = this;
    const { status, picture, console, letters, log } = view;
    this.#view = view;
    const writes = !briefing.spectator && !status.result && !console;
    const answerable = [view.desk.in_hand, view.desk.played_by, status.state];
    const write = button("Write a letter", () => acts.letter());
    this.#news.show([letters, log, this.readBefore, writes, answerable], () => [
      writes && div("buttons", write),
      news(briefing, view, this.readBefore, acts),
    ]);
    this.#showForces(view);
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
    const tab = this.tabs.current;
    this.element.classList.toggle("folded", tab === "Map");
    this.storage.keepPlace({ tab });
    if (NARROW.matches && tab !== "Map") this.#folded ??= closeOnBack(() => this.tabs.open("Map"));
    else {
      this.#folded?.();
      this.#folded = null;
    }
    if (tab === "Letters") this.letters.show();
    if (tab === "News" && this.#newsIsStale) {
      this.#news.element.scrollTop = 0;
      this.#newsIsStale = false;
    }
    if (tab === "News" && letters.length)
      this.storage.keep({ read: letters[letters.length - 1].id });
    const unread = letters.filter(({ id }) => id > this.storage.kept.read);
    this.tabs.badge("News", this.#view?.console ? 0 : unread.length);
  }
}

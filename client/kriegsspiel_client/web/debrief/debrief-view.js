// The debrief: a map, a slider, and the papers that go with each moment.

import { button, cards, div, fill, h, p, plainButton, section } from "../base/dom.js";
import { hour } from "../base/format.js";
import { Tabs } from "../base/tabs.js";
import { Bookmark } from "../map/bookmark.js";
import { MapView } from "../map/map-view.js";
import { charts } from "./charts.js";
import { letterCard, letterList } from "./letters.js";
import { actionOf, postAt, sceneOf, whoIsAt } from "./scenes.js";
import { appendix, heading } from "./summary.js";

const STEP_MS = 750;

export class DebriefView {
  /** @type {Pointer} */
  at = { step: 0, leader: null, letter: null };
  #timer = 0;
  #clock = h("output", { class: "clock", "aria-live": "off" });
  #caption = h("p", { class: "caption", role: "status" });
  #now = h("div");
  #play = button("Play", () => this.#playing(!this.#timer), { class: "primary" });
  #alone = h("input", { type: "checkbox", onchange: () => this.#show() });

  /** @param {Debrief} debrief @param {(at: Pointer) => void} moved Told when the reader moves. */
  constructor(debrief, moved = () => {}) {
    this.debrief = debrief;
    this.moved = moved;
    const { briefing, underlay, steps, marks, audit } = debrief;
    // A small screen opens on the troops, and a large one on the whole map.
    const men = innerWidth < 820 ? steps[0].truth.map((n) => marks[n].at) : [];
    const opening = { men, places: [], keptAs: [audit.dice_hash, "the debrief's map"] };
    /** @type {Bookmark<Pointer>} */
    this.bookmark = new Bookmark(audit.dice_hash, "the debrief");
    this.map = new MapView(briefing, { pointed: (hex) => this.#describe(hex) }, opening);
    if (underlay) this.map.layUnder(underlay);
    this.charts = charts(debrief, (step) => this.#move({ step }));
    const oninput = () => this.#move({ step: this.slider.valueAsNumber });
    const range = { type: "range", min: 0, max: debrief.steps.length - 1, value: 0 };
    /** @type {HTMLInputElement} */
    this.slider = h("input", { ...range, "aria-label": "Time", oninput });
    this.eyes = this.#eyes();
    this.points = debrief.turning_points.map((point) => this.#turningPoint(point));
    const tabs = new Tabs("Papers", {
      "Turning points": div("", cards(this.points, "Nothing has turned the game yet.")),
      "This moment": this.#now,
      Letters: letterList(debrief, (letter) => this.#follow(letter)),
    });
    const step = (/** @type {number} */ by) => () => this.#move({ step: this.at.step + by });
    const table = section(
      "table",
      "The map",
      this.map.element,
      div(
        "controls",
        this.#play,
        button("‹", step(-1), { "aria-label": "A step back" }),
        button("›", step(1), { "aria-label": "A step on" }),
        this.slider,
        this.#clock,
        div("eyes", this.eyes, h("label", {}, this.#alone, " alone")),
      ),
      this.#caption,
    );
    const papers = section("papers", "Papers", tabs.bar, Object.values(tabs.panels));
    const plots = this.charts.map(({ element }) => element);
    this.element = div(
      "review",
      heading(debrief),
      div("uncovered", table, papers),
      div("charts", plots),
      appendix(debrief),
    );
    this.#turnTo(this.bookmark.read() ?? this.at);
  }

  /** The map follows the action. @param {Pointer} at */
  go(at) {
    const before = this.at.step;
    this.#turnTo(at);
    if (this.at.step !== before) this.map.follow(actionOf(this.debrief, this.at));
  }

  /** @param {Pointer} at */
  #turnTo({ step, leader, letter }) {
    const { steps, letters, leaders } = this.debrief;
    this.at = {
      step: Math.max(0, Math.min(step, steps.length - 1)),
      leader: leaders.some(({ id }) => id === leader) ? leader : null,
      letter: letter !== null && letter < letters.length ? letter : null,
    };
    this.bookmark.keep(this.at);
    this.#show();
  }

  stop() {
    this.#playing(false);
  }

  /** A letter is followed until the slider leaves its ride. @param {Partial<Pointer>} change */
  #move(change) {
    const at = { ...this.at, ...change };
    const letter = at.letter === null ? null : this.debrief.letters[at.letter];
    const rides = letter && letter.first_step <= at.step && at.step <= letter.last_step;
    this.go(rides || "letter" in change ? at : { ...at, letter: null });
    this.moved(this.at);
  }

  /** @param {number} letter */
  #follow(letter) {
    this.stop();
    const { first_step: first, last_step: last, track } = this.debrief.letters[letter];
    const { step } = this.at;
    this.#move({ letter, step: first <= step && step <= last ? step : first });
    this.#bringToView(track[0] ?? null);
  }

  /** @param {Hex | null} hex */
  #bringToView(hex) {
    this.map.point(hex);
    this.map.element.scrollIntoView({ block: "nearest" });
  }

  /** @param {boolean} on */
  #playing(on) {
    const last = this.debrief.steps.length - 1;
    clearInterval(this.#timer);
    if (on && this.at.step === last) this.#move({ step: 0 });
    const tick = () => (this.at.step < last ? this.#move({ step: this.at.step + 1 }) : this.stop());
    this.#timer = on ? setInterval(tick, STEP_MS) : 0;
    fill(this.#play, on ? "Pause" : "Play");
  }

  /** @returns {HTMLSelectElement} */
  #eyes() {
    const { briefing, leaders } = this.debrief;
    const groups = Object.entries(briefing.sides).map(([side, label]) => {
      const his = leaders.filter((each) => each.side === side);
      const options = his.map(({ id, name }) => h("option", { value: id }, `${name}’s picture`));
      return h("optgroup", { label }, options);
    });
    const onchange = () => this.#move({ leader: this.eyes.value || null });
    const truth = h("option", { value: "" }, "The truth");
    return h("select", { "aria-label": "Whose picture", onchange }, truth, groups);
  }

  /** @param {TurningPoint} point */
  #turningPoint({ step, title, text, at, leader, letter }) {
    const { briefing, steps } = this.debrief;
    const go = () => {
      this.#move({ step, leader: leader ?? this.at.leader, letter });
      this.#bringToView(at);
      fill(this.#caption, h("b", {}, `${title}. `), text);
    };
    const heading = [h("time", {}, hour(briefing, steps[step].clock)), h("span", {}, title)];
    return h("li", {}, plainButton(heading, go), p(text));
  }

  /** @param {Hex} hex */
  #describe(hex) {
    const { title, facts } = this.map.describe(hex);
    const { truth, believed } = whoIsAt(this.debrief, this.at, hex);
    const his = believed && h("i", {}, ` He believed: ${believed}.`);
    fill(this.#caption, h("b", {}, title), ` ${facts.join(", ")}. `, truth && `${truth}.`, his);
  }

  #show() {
    const { debrief, at } = this;
    const clock = hour(debrief.briefing, debrief.steps[at.step].clock);
    this.#alone.disabled = !at.leader;
    this.map.show(sceneOf(debrief, at, Boolean(at.leader) && this.#alone.checked));
    this.slider.value = String(at.step);
    this.slider.setAttribute("aria-valuetext", clock);
    this.eyes.value = at.leader ?? "";
    fill(this.#clock, clock);
    for (const chart of this.charts) chart.show(at.step);
    for (const [n, { step }] of debrief.turning_points.entries()) {
      this.points[n].classList.toggle("current", step === at.step);
    }
    this.#tell();
    this.#showMoment();
  }

  #tell() {
    const { debrief, at } = this;
    const point = debrief.turning_points.find(({ step }) => step === at.step);
    const letter = at.letter === null ? null : debrief.letters[at.letter];
    const hint = !at.leader
      ? "Move the slider, or pick a turning point. Choose a leader, to lay what he believed over the truth."
      : this.#alone.checked
        ? "All that he had to go on. The paler a block, the older the news."
        : "Hollow blocks are where he believed troops to be. Pale ones are enemies whom he had not placed.";
    if (letter) {
      const heading = h("b", {}, `${letter.sender_name} to ${letter.to_name}. `);
      fill(this.#caption, heading, `${letter.story} `, h("q", {}, letter.text));
    } else if (point) fill(this.#caption, h("b", {}, `${point.title}. `), point.text);
    else fill(this.#caption, h("span", { class: "quiet" }, hint));
  }

  #showMoment() {
    const { debrief, at } = this;
    const happened = debrief.steps[at.step].happened.map(({ text, at: hex }) =>
      h("li", {}, hex ? plainButton(text, () => this.#bringToView(hex)) : text),
    );
    const follow = (/** @type {number} */ number) => this.#follow(number);
    const riding = postAt(debrief, at).map(({ letter }) => letterCard(debrief, letter, follow));
    fill(
      this.#now,
      h("h2", {}, "What happened"),
      cards(happened, "Nothing.", "events"),
      h("h2", {}, "Letters written, riding or arriving"),
      cards(riding, "None."),
    );
  }
}

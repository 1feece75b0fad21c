// The top line: who, when, the pool, the deadline, and the one thing to press next.

import { button, div, fill, h, named, span } from "../base/dom.js";
import { colourOf, dayAndHour, hour, roughDuration } from "../base/format.js";
import { RepeatGuard } from "../base/repeat-guard.js";
import { isUmpire, standstill, stillWriting } from "./view-queries.js";

const URGENT_SECONDS = 20;

/** The button's label, and its line. @param {Briefing} briefing @param {View} view */
function nextStep(briefing, { status, desk, console }) {
  if (status.result) return ["Debrief", "debrief"];
  if (isUmpire(briefing)) return console?.held ? ["Publish", "publish"] : ["Resolve", "resolve"];
  if (briefing.spectator || status.state === "review") return ["", ""];
  if (desk.relieved) return ["Take it back", "unready"];
  if (desk.played_by === "computer") return ["", ""];
  return desk.ready ? ["✓ Ready", "unready"] : ["Ready", "ready"];
}

export class StatusBar {
  #facts = h("p");
  #clock = h("b", { class: "clock" });
  #pool = h("span", { class: "pool" });
  #deadline = h("span", { role: "timer" });
  #line = "";

  /** @param {import("./connection.js").Connection} connection @param {Briefing} briefing @param {(line: string) => void} press */
  constructor(connection, briefing, press) {
    this.connection = connection;
    this.briefing = briefing;
    this.next = button("", () => press(this.#line), { class: "next" });
    const name = named(isUmpire(briefing) ? "Umpire" : briefing.name);
    const who = h("h1", {}, briefing.spectator && "Watching ", name);
    const first = div("", who, this.#clock, this.#pool);
    const second = div("", this.#deadline, this.#facts);
    this.element = h("header", { class: "top" }, div("", first, second), this.next);
    this.repeatGuard = new RepeatGuard(this.element);
    if (briefing.side) this.element.style.background = colourOf(briefing, briefing.side);
    setInterval(() => this.#countDown(), 500);
  }

  /** @param {View} view */
  show(view) {
    const { status, desk, picture, console } = view;
    const { briefing } = this;
    const others = stillWriting(briefing, view);
    const writing = others.length > 2 ? `${others.length} seats` : others.join(" and ");
    const empty = desk.untaken.map((seat) => briefing.seats[seat] ?? seat).join(" and ");
    const matters = console?.queue.filter(({ id }) => id !== null).length;
    const calm =
      briefing.display.shows_window_end && status.until
        ? `To ${hour(briefing, status.until)}, ${status.weather}`
        : `${briefing.title}, turn ${status.turn}`;
    const byUrgency = [
      !this.connection.up &&
        h("b", { class: "urgent" }, "Connection lost. What you write is kept."),
      status.result && briefing.display.phrases.game_over,
      console?.held && "The pulse is held",
      standstill(briefing, view),
      status.state === "paused" && "Paused",
      matters && `${matters} in the queue`,
      empty && `Seat not taken: ${empty}`,
      writing && `${writing} still writing`,
      desk.ready && "Waiting for the pulse",
    ];
    fill(this.#facts, byUrgency.find(Boolean) ?? calm);
    fill(this.#clock, hour(briefing, console?.held?.clock ?? status.clock));
    const hasPool = picture.command_radius_metres !== null && !status.result;
    fill(this.#pool, hasPool && `Pool ${desk.points}`);
    const [label, line] = nextStep(briefing, view);
    fill(this.next, label);
    this.#line = line;
    this.next.hidden = !line;
    this.next.classList.toggle("done", line === "unready" && !desk.relieved);
    // While pulses run on by themselves, he must still be able to stop them.
    this.repeatGuard.drawn([label, line !== "unready" && status.window, console?.held?.digest]);
    this.#countDown();
  }

  #countDown() {
    const left = this.connection.secondsLeft;
    const seconds = Math.ceil(left ?? 0);
    const exact = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    const deadline = this.connection.view?.status.deadline;
    const distant = deadline && seconds >= 3600;
    const rough = distant ? `${roughDuration(seconds)} left, ` : "";
    const text = distant ? `to ${dayAndHour(deadline)}` : deadline ? `${exact} left` : "";
    if (rough + text !== this.#deadline.textContent)
      fill(this.#deadline, rough && span("rough", rough), text);
    this.#deadline.classList.toggle("urgent", left !== null && left <= URGENT_SECONDS);
  }
}

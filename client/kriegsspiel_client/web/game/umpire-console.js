// The umpire's panel: a held pulse, the queue, the seats and the switches.

import { button, cards, div, h, named, p, plainButton, quiet, swatch } from "../base/dom.js";
import { colourOf, counted, hour, shortened } from "../base/format.js";
import { proposalText } from "./reading.js";

/** @typedef {import("./panel.js").Acts} Acts */
/** @typedef {(seat: string) => string} Names */

/** @type {Map<string, HTMLElement>} */
const slots = new Map();

/** Where a seat's row shows its invitation, which is asked for apart from the console. @param {string} seat */
export function invitationSlot(seat) {
  const slot = slots.get(seat) ?? div("");
  slots.set(seat, slot);
  return slot;
}

/** @param {Briefing} briefing @param {HeldPulse} held @param {UnitView[]} units @param {Names} nameOf @param {Acts} acts */
function review(briefing, { clock, digest, happened, told }, units, nameOf, acts) {
  const events = happened.map(({ text, at, unit: about }) => {
    const unit = units.find(({ id }) => id === about);
    const label = { "aria-label": `Why, of ${unit?.name}` };
    const why = unit && button("Why", () => acts.browse(`line:why ${unit.id}`), label);
    const page = unit ? `unit:${unit.id}` : at && `hex:${at}`;
    const name = { "aria-label": `Correct ${unit?.name ?? at}` };
    const correct = page && button("Correct", () => acts.browse(page), name);
    const words = at ? plainButton(text, () => acts.point(at)) : p(text);
    return h("li", { class: "row" }, words, why, correct);
  });
  const readers = [...new Set(told.map(({ seat }) => seat))].map((reader) => {
    const his = told.filter(({ seat }) => seat === reader);
    const rows = his.map(({ id, text, sender, reworded }) =>
      h(
        "li",
        { class: reworded ? "told current" : "told" },
        h("p", { class: "text" }, sender && h("b", {}, `${sender}: `), text || "(struck)"),
        button("Reword", () => acts.suggest(`reword ${id}: ${text}`), {
          "aria-label": `Reword ${id}`,
        }),
        text && button("Strike", () => acts.send(`strike ${id}`), { "aria-label": `Strike ${id}` }),
      ),
    );
    return [h("h2", {}, `${nameOf(reader)} will be told`), cards(rows)];
  });
  return [
    h("h2", {}, `Held: the pulse to ${hour(briefing, clock)}`),
    h("p", { class: "digest" }, digest),
    div(
      "buttons",
      button("Correct a result", () => acts.browse("results")),
      button("Resolve again", () => acts.browse("again")),
    ),
    h("ol", { class: "events" }, events),
    readers,
  ];
}

/** @param {MatterView} matter @param {Names} nameOf @param {Acts} acts */
function matterCard({ id, kind, seat, text, remedy, proposals }, nameOf, acts) {
  const [label, line, hint] = remedy ?? [];
  return h(
    "li",
    { class: id === null ? "" : "current" },
    h("p", { class: "text" }, h("b", {}, named(nameOf(seat)), `, ${kind}: `), text),
    proposals.map((each, n) =>
      div(
        "row",
        button([`${n + 1}`, proposalText(each)], () => acts.send(each.line)),
        button("Edit", () => acts.suggest(each.line), { "aria-label": `Edit ${n + 1} of ${id}` }),
      ),
    ),
    div(
      "buttons",
      id === null
        ? button("Hand over…", () => acts.browse(`seat:${seat}`))
        : label && line && button(label, () => acts.suggest(line, hint || undefined)),
      id !== null && button("Dismiss", () => acts.send(`dismiss ${id}`)),
    ),
  );
}

/** @param {Briefing} briefing @param {SeatView} seat @param {string | null} watched @param {Acts} acts */
function seatRow(briefing, seat, watched, acts) {
  const { id, name, side, player, connected, ready, points, written } = seat;
  const doing = `${connected ? "here" : "away"}, ${ready ? "✓ ready" : "writing"}`;
  const state = { person: doing, computer: "the computer plays him" }[player] ?? "no player yet";
  const facts = h("span", { class: "price" }, `${state}, ${counted(points, "command point")}`);
  const face = [swatch(colourOf(briefing, side)), named(name), facts];
  const look = () => acts.watch(id === watched ? null : id);
  return h(
    "li",
    { class: id === watched && "current" },
    button(face, look, {
      class: "plain",
      title: "Lay his picture over the truth",
      "aria-current": id === watched && "true",
    }),
    written.map((line) => h("p", { class: "text" }, `▸ ${line}`)),
    invitationSlot(id),
  );
}

/** What he has scheduled, and his notes. @param {Briefing} briefing @param {UmpireConsole} console @param {Acts} acts */
function ownPapers(briefing, { scheduled, notes }, acts) {
  /** @param {string} clock @param {string} text @param {string} verb @param {string} line */
  const row = (clock, text, verb, line) =>
    h(
      "li",
      { class: "row" },
      h("p", { class: "text" }, h("time", {}, hour(briefing, clock)), " ", text),
      button(verb, () => acts.send(line), { "aria-label": `${verb}: ${shortened(text, 40)}` }),
    );
  const due = scheduled.map(({ id, clock, line }) =>
    row(clock, line, "Cancel", `unschedule ${id}`),
  );
  const kept = notes.map(({ id, clock, text }) => row(clock, text, "Erase", `erase note ${id}`));
  return [
    due.length > 0 && [h("h2", {}, "Scheduled"), cards(due)],
    kept.length > 0 && [h("h2", {}, "Private notes"), cards(kept)],
  ];
}

/** @param {Briefing} briefing @param {View} view @param {UmpireConsole} console @param {string | null} watched @param {Acts} acts */
export function consolePanel(briefing, { status, picture }, console, watched, acts) {
  const { seats, queue, held, reviewing, rulings, paused } = console;
  /** @param {string} label @param {boolean} on @param {string} line */
  const switcher = (label, on, line) =>
    button(label, () => acts.send(line), { "aria-pressed": String(on) });
  const switches = [
    switcher(`Review ${reviewing ? "on" : "off"}`, reviewing, `review ${reviewing ? "off" : "on"}`),
    switcher(`Rulings ${rulings ? "on" : "off"}`, rulings, `rulings ${rulings ? "off" : "on"}`),
    switcher(paused ? "Paused" : "Pause", paused, paused ? "resume" : "pause"),
    button("Undo", () => acts.browse("undo")),
    button("Tell", () => acts.browse("tell")),
    button("Note", () => acts.browse("notes")),
    button("End", () => acts.browse("ending")),
  ];
  const pages = [
    button("Timeline and rewind", () => acts.browse("windows")),
    button("More…", () => acts.browse("game"), { title: "Every other form and list" }),
  ];
  const mode = reviewing
    ? "Each pulse is held for you to review, until you publish it."
    : "Pulses go straight to the players. Turn Review on to check each one first.";
  /** @type {Names} */
  const nameOf = (seat) => seats.find(({ id }) => id === seat)?.name ?? seat;
  // Until the first pulse, those who are absent have still to be invited, and the seats come first.
  const begun = status.window > 1;
  const due = queue.filter(({ id }) => begun || id !== null);
  const matters = due.map((each) => matterCard(each, nameOf, acts));
  const rows = seats.map((seat) => seatRow(briefing, seat, watched, acts));
  const again = button("Take the game up again", () =>
    acts.suggest(`rewind ${status.window - 1}`, "Send it to go back to before the ending."),
  );
  return [
    div("buttons", status.result ? again : switches, pages),
    !held && !status.result && quiet(`Window ${status.window}. ${mode}`),
    due.length > 0 && [h("h2", {}, "The queue"), cards(matters)],
    held && review(briefing, held, picture.units, nameOf, acts),
    ownPapers(briefing, console, acts),
    h("h2", {}, "Seats: pick one to see what he believes"),
    h("ol", { class: "cards seats" }, rows),
    div(
      "buttons",
      button("More seats and spectators", () => acts.browse("seats")),
    ),
  ];
}

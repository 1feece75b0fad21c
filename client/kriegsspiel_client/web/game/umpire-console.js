// The umpire's panel: a held pulse, the queue, the seats and the switches.

import { button, cards, div, h, named, p, plainButton, swatch } from "../base/dom.js";
import { colourOf, hour } from "../base/format.js";
import { proposalText } from "./reading.js";

/** @typedef {import("./panel.js").Acts} Acts */

/** @param {Briefing} briefing @param {HeldPulse} held @param {UnitView[]} units @param {Acts} acts */
function review(briefing, { clock, digest, happened, told }, units, acts) {
  const events = happened.map(({ text, at, unit: about }) => {
    const unit = units.find(({ id }) => id === about);
    const label = { "aria-label": `Why, of ${unit?.name}` };
    const why = unit && button("Why", () => acts.send(`why ${unit.id}`), label);
    return h("li", { class: "row" }, at ? plainButton(text, () => acts.point(at)) : p(text), why);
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
    return [h("h2", {}, `${briefing.seats[reader] ?? reader} will be told`), cards(rows)];
  });
  return [
    h("h2", {}, `Held: the pulse to ${hour(briefing, clock)}`),
    h("p", { class: "digest" }, digest),
    h("ol", { class: "events" }, events),
    readers,
  ];
}

/** @param {Briefing} briefing @param {MatterView} matter @param {Acts} acts */
function matterCard(briefing, { id, kind, seat, text, remedy, proposals }, acts) {
  const [label, line, hint] = remedy ?? [];
  return h(
    "li",
    { class: id === null ? "" : "current" },
    h("p", { class: "text" }, h("b", {}, named(briefing.seats[seat] ?? seat), `, ${kind}: `), text),
    proposals.map((each, n) =>
      div(
        "row",
        button([`${n + 1}`, proposalText(each)], () => acts.send(each.line)),
        button("Edit", () => acts.suggest(each.line), { "aria-label": `Edit ${n + 1} of ${id}` }),
      ),
    ),
    div(
      "buttons",
      label && line && button(label, () => acts.suggest(line, hint || undefined)),
      id !== null && button("Dismiss", () => acts.send(`dismiss ${id}`)),
    ),
  );
}

/** @param {Briefing} briefing @param {SeatView} seat @param {string | null} watched @param {Acts} acts */
function seatRow(briefing, seat, watched, acts) {
  const { id, name, side, player, connected, ready, points, written } = seat;
  const doing = `${connected ? "here" : "away"}, ${ready ? "✓ ready" : "writing"}`;
  const state = player === "person" ? doing : `the ${player}`;
  const facts = h("span", { class: "price" }, `${state}, pool ${points}`);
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
  );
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
    button("Undo", () => acts.suggest("undo")),
    held && button("Resolve again", () => acts.suggest("resolve again")),
    button("Tell", () => acts.letter()),
    button("End", () => acts.suggest("end ", "Name the winner, or write draw.")),
  ];
  const matters = queue.map((each) => matterCard(briefing, each, acts));
  const rows = seats.map((seat) => seatRow(briefing, seat, watched, acts));
  const again = button("Take the game up again", () =>
    acts.suggest(`rewind ${status.window - 1}`, "Send it to go back to before the ending."),
  );
  return [
    div("buttons", status.result ? again : switches),
    queue.length > 0 && [h("h2", {}, "The queue"), cards(matters)],
    held && review(briefing, held, picture.units, acts),
    h("h2", {}, "Seats: pick one to see what he believes"),
    h("ol", { class: "cards seats" }, rows),
  ];
}

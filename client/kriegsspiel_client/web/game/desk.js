// What he has written in this window, how the game stands, and his own few lines.

import { button, cards, div, h, p, span } from "../base/dom.js";
import { counted, dayAndHour, hour, shortened } from "../base/format.js";
import { stillWriting } from "./view-queries.js";

/** @param {Briefing} briefing @param {View} view */
function standing(briefing, { status, picture }) {
  const least = briefing.least_turns ? ` of at least ${briefing.least_turns}` : "";
  return [
    status.deadline && `The window closes on ${dayAndHour(status.deadline)}, your time.`,
    `Turn ${status.turn}${least}, pulse ${status.pulse}. The weather: ${status.weather}.`,
    status.until && `These orders are played up to ${hour(briefing, status.until)}.`,
    briefing.ends && `It ends at ${hour(briefing, briefing.ends)}.`,
    picture.score && `Points held, as far as you know: ${picture.score}.`,
    ...picture.progress.map(({ text }) => `Goal: ${text}.`),
    status.seeded && "The game is seeded: whoever knows the seed knows the dice.",
  ].map((text) => text && p(text));
}

/** @param {Briefing} briefing @param {View} view @param {import("./panel.js").Acts} acts */
export function desk(briefing, view, acts) {
  const { written, to_comply_with: orders, bid } = view.desk;
  const computer = view.desk.played_by === "computer";
  const open = !view.status.result && view.status.state !== "review";
  const writes = open && !briefing.spectator && !computer;
  const rows = written.map(({ id, order, text, cost, replaced_by: later }) => {
    const price = cost > 0 && h("span", { class: "price" }, ` ${counted(cost, "point")}`);
    const line = order ?? shortened(text, 200);
    const fate = later !== null && h("small", {}, `Replaced by line ${later}`);
    const words = h(
      "p",
      { class: "text" },
      span("quiet", `${id}. `),
      fate ? h("s", {}, line) : line,
      price,
      fate,
    );
    const label = { "aria-label": `Take back line ${id}` };
    const cancel = writes && button("Take back", () => acts.send(`cancel ${id}`), label);
    return h("li", { class: fate ? "row replaced" : "row" }, words, cancel);
  });
  const matters = view.desk.with_umpire.map((text) =>
    h("li", { class: "text" }, shortened(text, 200)),
  );
  const others = stillWriting(briefing, view);
  const comply = `Comply with ${counted(orders, "order")}`;
  const lines = [
    button("Write a letter", () => acts.letter()),
    orders > 0 && button(comply, () => acts.send("comply"), { class: "primary" }),
    button("Wait for news", () => acts.send("wait")),
    button("Ask the umpire", () => acts.suggest("ask umpire: ")),
  ];
  return [
    h("h2", {}, computer ? "Written by the computer" : "Written in this window"),
    cards(rows, briefing.display.phrases.empty_desk),
    bid > 0 &&
      p(`${computer ? "It has" : "You have"} bid ${counted(bid, "point")} for the initiative.`),
    writes && div("buttons", lines),
    matters.length > 0 && [h("h2", {}, "With the umpire"), cards(matters)],
    h("h2", {}, "How things stand"),
    view.desk.waiting
      ? p(h("b", {}, view.desk.waiting))
      : open && others.length > 0 && p(`Still writing: ${others.join(", ")}.`),
    standing(briefing, view),
  ];
}

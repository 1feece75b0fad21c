// The chain of command, with what was last heard of each part of it.

import { h, named, p, plainButton, quiet, span, swatch } from "../base/dom.js";
import { colourOf, counted, staleness } from "../base/format.js";
import { addressed, me, strength } from "./view-queries.js";

/** @param {View} view @param {UnitView} unit */
function price(view, { id, price_text: text }) {
  if (id === me(view)?.id) return "you";
  return view.desk.attending.includes(id) ? `${text}, attended` : text;
}

/** @param {PersonView} person */
const kit = ({ stance, weapon, rounds, magazines, grenades, radio, armour }) => [
  stance,
  weapon && `${weapon} with ${counted(rounds, "round")}`,
  weapon && counted(magazines, "magazine"),
  grenades && counted(grenades, "grenade"),
  radio && "radio",
  ...armour,
];

/** @param {Briefing} briefing @param {View} view @param {UnitView} unit @param {import("./panel.js").Acts} acts */
function row(briefing, view, unit, acts) {
  const age = view.picture.ages[unit.reported];
  const old = staleness(briefing, unit.reported, view.status.clock) === 1;
  const size = unit.person ? kit(unit.person) : [strength(briefing, unit)];
  const facts = [unit.commands, ...size, unit.cool !== null && `Cool ${unit.cool}`, ...unit.notes];
  const pick = () => {
    acts.point(unit.at);
    if (!briefing.spectator && unit.address) acts.suggest(addressed(briefing, unit));
  };
  const face = [
    swatch(colourOf(briefing, unit.side)),
    span("name", named(unit.name)),
    unit.state !== "steady" && span(unit.state === "expected" ? "quiet" : "bad", unit.state),
    span("price", price(view, unit)),
  ];
  const reports = unit.leads && unit.state !== "expected";
  const stale = reports && age && span(old ? "bad" : "", ` · news ${age} old`);
  const told = [
    quiet(facts.filter(Boolean).join(", "), stale),
    unit.order && p(`▸ ${unit.order}`),
    unit.unconfirmed && h("p", { class: "sent" }, `sent: ${unit.unconfirmed}`),
  ];
  return [plainButton(face, pick), unit.state !== "gone" && told];
}

/** @param {Briefing} briefing @param {View} view @param {import("./panel.js").Acts} acts */
export function forces(briefing, view, acts) {
  /** @type {Map<string | null, UnitView[]>} */
  const under = new Map();
  for (const unit of [...view.picture.units].sort((a, b) => Number(a.leads) - Number(b.leads))) {
    under.set(unit.leader, [...(under.get(unit.leader) ?? []), unit]);
  }
  /** @param {string | null} leader @returns {HTMLElement | undefined} */
  const tree = (leader) => {
    const rows = under
      .get(leader)
      ?.map((unit) =>
        h("li", { class: unit.leads && "leads" }, row(briefing, view, unit, acts), tree(unit.id)),
      );
    return rows && h("ul", { class: "forces" }, rows);
  };
  return tree(null);
}

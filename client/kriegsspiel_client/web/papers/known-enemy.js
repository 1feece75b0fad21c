// The enemy, as he has been seen or reported: the freshest news first.

import { h, named, plainButton, quiet, span, swatch } from "../base/dom.js";
import { colourOf, hour, staleness } from "../base/format.js";

/** @param {Briefing} briefing @param {View} view @param {ContactView} contact @param {(hex: Hex) => void} point */
function row(briefing, { picture, status, seat }, contact, point) {
  const { id, label, state, as_of: seen } = contact;
  const source = picture.units.find((unit) => unit.id === contact.source && unit.id !== seat);
  const age = picture.ages[seen];
  const old = staleness(briefing, seen, status.clock) === 1;
  const face = [
    swatch(colourOf(briefing, contact.side)),
    span("name", h("b", {}, id), " ", named(label)),
    span(old ? "price bad" : "price", contact.in_sight ? "in sight" : age ? `${age} old` : "new"),
  ];
  const facts = [
    contact.where,
    contact.stance ?? (contact.strength && contact.formation && `in ${contact.formation}`),
    state !== "steady" && state,
    !contact.in_sight && `seen${source ? ` by ${source.name}` : ""} at ${hour(briefing, seen)}`,
  ];
  const show = plainButton(face, () => point(contact.at), "Show on the map");
  return h("li", {}, show, quiet(facts.filter(Boolean).join(", ")));
}

/** @param {Briefing} briefing @param {View} view @param {(hex: Hex) => void} point */
export function knownEnemy(briefing, view, point) {
  const freshest = [...view.picture.contacts].sort(
    (a, b) => Number(b.in_sight) - Number(a.in_sight) || b.as_of.localeCompare(a.as_of),
  );
  const rows = freshest.map((contact) => row(briefing, view, contact, point));
  return rows.length
    ? h("ul", { class: "forces enemy" }, rows)
    : quiet("No enemy has been seen or reported.");
}

// Units, contacts and the debrief's marks, as pieces for the map.

import { colourOf, staleness } from "../base/format.js";
import { line } from "./annotations.js";
import { same } from "./hexes.js";

/** @typedef {import("./counters.js").Piece} Piece */

/**
 * @param {Briefing} briefing @param {UnitView | ContactView | Mark} each @param {string} name
 * @param {string} clock @param {Record<string, string>} ages
 */
export function pieceOf(briefing, each, name, clock, ages) {
  const kind = briefing.rulebook.kinds[each.kind ?? ""];
  const age = ages[each.as_of ?? clock];
  return {
    ...each,
    kind,
    colour: colourOf(briefing, each.side),
    label: age ? `${name}, ${age} old` : name,
    rank: kind?.body ? 55 : kind?.troops === false ? 25 : 5,
    faded:
      each.state === "moved on" ? 1 : age ? staleness(briefing, each.as_of ?? clock, clock) : 0,
  };
}

/**
 * Adds a hollow piece for each belief that is wrong, with a line to where the unit really is.
 * @param {Piece[]} pieces The truth. @param {SVGElement[]} annotations @param {Piece[]} believed
 */
export function addGhosts(pieces, annotations, believed) {
  const truth = [...pieces];
  for (const ghost of believed) {
    const enemy = ghost.key.startsWith("contact ");
    const real = truth.find(({ key, at }) => (enemy ? same(at, ghost.at) : key === ghost.key));
    if (same(real?.at, ghost.at)) continue;
    pieces.push({ ...ghost, key: `believed ${ghost.key}`, ghost: true, faded: 0, rank: 7 });
    if (real) annotations.push(line([ghost.at, real.at], "tether", ghost.colour));
  }
}

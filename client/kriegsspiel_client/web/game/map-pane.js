// A view on the map, with a line under it that tells of the hex last pointed at.

import { button, fill, h, section, toggle } from "../base/dom.js";
import { colourOf, counted, isDark, lengthOf } from "../base/format.js";
import { courier, outline, ring, veil } from "../map/annotations.js";
import { orderedLine } from "../map/fronts.js";
import { distance, same } from "../map/hexes.js";
import { MapView } from "../map/map-view.js";
import { addGhosts, pieceOf } from "../map/pieces.js";
import { fronts, orders } from "../map/plan.js";
import { addressee, isOnTheMap, me, strength } from "./view-queries.js";

/** @typedef {import("../map/counters.js").Piece} Piece */

/** @param {Briefing} briefing @param {View} view @param {string} [chosen] @returns {Piece[]} */
function piecesOf(briefing, view, chosen) {
  const { kinds } = briefing.rulebook;
  /** @param {UnitView | ContactView} each @param {string} name */
  const piece = (each, name) => pieceOf(briefing, each, name, view.status.clock, view.picture.ages);
  const units = view.picture.units.filter(isOnTheMap).map((unit) => {
    const { person, id, leads } = unit;
    const plight = person?.pinned ? "pinned" : person?.wound ? "wounded" : null;
    return {
      ...piece(unit, unit.name),
      key: id,
      formation: person?.stance ?? unit.formation,
      state: (unit.state !== "down" && plight) || unit.state,
      chosen: id === chosen,
      rank: id === chosen ? 70 : person || id === view.seat ? 55 : leads ? 25 : 5,
    };
  });
  const contacts = view.picture.contacts.map((contact) => {
    const { id, kind, stance, formation } = contact;
    const noun = kinds[kind ?? ""]?.noun ?? "troops";
    const plain = piece(contact, briefing.display.labels_enemy_kind ? `${id} ${noun}` : id);
    const rank = stance ? 55 : 6;
    return { ...plain, key: `contact ${id}`, formation: stance ?? formation, rank };
  });
  return [...contacts, ...units];
}

/** Himself and those under him. In a view of the truth, everyone. @param {View} view */
function menToShow(view) {
  const self = me(view);
  const men = view.picture.units.filter((unit) => isOnTheMap(unit) && (unit.address || !self));
  return [self ?? [], men].flat().map(({ at }) => at);
}

/** The last hexes in which a command costs one point, and two. @param {Briefing} briefing @param {View} view */
function reach(briefing, view) {
  const { display, ground } = briefing;
  const self = me(view);
  const metres = view.picture.command_radius_metres ?? self?.radius_metres;
  if (!self || !metres) return [];
  const colour = colourOf(briefing, self.side);
  return display.reach_rings.map((n) =>
    ring(self.at, Math.floor((n * metres) / ground.hex_metres), "reach", colour),
  );
}

/** @param {Briefing} briefing @param {View} view @param {Hex} hex */
function whoIsAt(briefing, { picture }, hex) {
  const aged = (/** @type {string} */ seen) =>
    picture.ages[seen] && `seen ${picture.ages[seen]} ago`;
  const unsteady = (/** @type {string | null} */ state) => state !== "steady" && state;
  const units = picture.units
    .filter((unit) => isOnTheMap(unit) && same(unit.at, hex))
    .map((u) => [
      u.name,
      aged(u.as_of),
      unsteady(u.state),
      u.person?.stance ?? (u.strength && `${strength(briefing, u)} in ${u.formation}`),
      ...u.notes,
      u.unconfirmed ? `sent: ${u.unconfirmed}` : u.order && `▸ ${u.order}`,
    ]);
  const contacts = picture.contacts
    .filter(({ at }) => same(at, hex))
    .map((c) => [`${c.id}: ${c.label}`, aged(c.as_of), unsteady(c.state), c.stance ?? c.formation]);
  return [...units, ...contacts].map((facts) => facts.filter(Boolean).join(", ")).join("; ");
}

export class MapPane {
  /** @type {View | null} A leader's, laid over the truth. */
  #beliefs = null;
  #line = "";
  /** @type {Hex[][]} What the order line draws. */
  #sketched = [];
  #note = h("p", { class: "note", role: "status", tabindex: 0 });
  #showsReach = false;

  /** @param {Briefing} briefing @param {View} view @param {Omit<import("../map/map-view.js").MapHandlers, "pointed">} handlers */
  constructor(briefing, view, handlers) {
    this.briefing = briefing;
    this.view = view;
    const { objectives, contacts } = view.picture;
    const opening = {
      men: menToShow(view),
      places: [...objectives, ...contacts.filter((each) => each.in_sight)].map(({ at }) => at),
      keptAs: [view.status.dice_hash, briefing.seat],
    };
    this.map = new MapView(briefing, { ...handlers, pointed: () => this.#describe() }, opening);
    const home = () => this.point(me(this.view)?.at ?? null);
    if (me(view))
      this.map.tools.append(
        button("⚑", home, { "aria-label": "Find me", title: "Find me" }),
        toggle("◎", "Show my reach", (on) => this.#showReach(on)),
      );
    this.element = section("field", "The field", this.map.element, this.#note);
  }

  /** With no arguments, it draws the same again. */
  show(view = this.view, beliefs = this.#beliefs) {
    this.view = view;
    this.#beliefs = beliefs;
    const { briefing } = this;
    const { picture, console, status } = view;
    const chosen = addressee(briefing, view, this.#line)?.id;
    const pieces = piecesOf(briefing, view, chosen);
    const eyes = beliefs ?? view;
    const colour = colourOf(briefing, me(eyes)?.side ?? null);
    const annotations = [
      ...(me(eyes) ? [veil(this.map.extent, eyes.picture.in_sight)] : []),
      ...Object.entries(briefing.goals).map(([side, { at, hexes }]) =>
        ring(at, hexes, "route", colourOf(briefing, side)),
      ),
      ...briefing.depots.map((at) => outline(at, "reach", colour)),
      ...(this.#showsReach ? reach(briefing, view) : []),
      ...fronts(briefing, view),
      ...orders(briefing, eyes, colour, eyes.picture.units.filter(isOnTheMap), chosen),
      ...this.#sketched.map((hexes) => orderedLine(hexes, "#1d160e")),
      ...(console?.couriers ?? []).map(({ at, side }) => courier(at, colourOf(briefing, side))),
    ];
    const known = beliefs && [...beliefs.picture.units, ...beliefs.picture.contacts];
    for (const piece of known ? pieces : []) {
      if (!known?.some(({ id, at }) => id === piece.key || same(at, piece.at))) piece.faded = 1;
    }
    if (beliefs) addGhosts(pieces, annotations, piecesOf(briefing, beliefs));
    const { objectives, terrain, places } = picture;
    const dark = isDark(briefing, status.clock);
    this.map.show({ pieces, annotations, objectives, terrain, places, dark });
    this.#offerTheTool();
    this.#describe();
  }

  #offerTheTool() {
    const { display, spectator } = this.briefing;
    const writes = !spectator && !this.view.status.result && this.#line.trim() !== "";
    this.map.frontTool.offered = display.draws_fronts && writes;
  }

  /** The fronts that the order line draws, as it was last read. @param {Hex[][]} lines */
  sketch(lines) {
    if (JSON.stringify(lines) === JSON.stringify(this.#sketched)) return;
    this.#sketched = lines;
    this.show();
  }

  /** A window has opened. If the map follows the action, he and the enemy are kept in view. If not, it moves only to keep some of his men. */
  follow() {
    const self = me(this.view);
    const { units, contacts } = this.view.picture;
    if (!self) return;
    if (this.briefing.display.follows_action)
      this.map.keepInView([self, ...contacts.filter((each) => each.in_sight)].map(({ at }) => at));
    else if (!units.some((unit) => isOnTheMap(unit) && this.map.shows(unit.at)))
      this.map.keepInView([self.at]);
  }

  /** The unit that the order line names is marked. @param {string} line */
  writing(line) {
    const changed =
      addressee(this.briefing, this.view, line) !== addressee(this.briefing, this.view, this.#line);
    this.#line = line;
    this.#offerTheTool();
    if (!line.trim()) this.sketch([]);
    if (changed) this.show();
  }

  /** @param {Hex | null} hex */
  point(hex) {
    if (hex) this.map.point(hex, menToShow(this.view));
    this.#describe();
  }

  /** @param {boolean} on */
  #showReach(on) {
    this.#showsReach = on;
    this.show();
  }

  #describe() {
    const { briefing, view, map } = this;
    const hex = map.cursor;
    if (!hex) {
      const key = me(view)
        ? "Shaded ground is out of your sight. The paler a block, the older the news."
        : this.#beliefs
          ? "Hollow blocks are where he is wrong. Pale ones are troops that he does not know to be there."
          : "This is the truth.";
      fill(this.#note, h("span", { class: "quiet" }, key));
      return;
    }
    const { title, facts } = map.describe(hex);
    const objective = view.picture.objectives.find(({ at }) => same(at, hex));
    const holder = objective?.holder
      ? `held by ${briefing.sides[objective.holder]}`
      : "not known to be held";
    if (objective) facts.push(counted(objective.points, "point"), holder);
    if (briefing.depots.some((at) => same(at, hex))) facts.push("our depot");
    const metres = distance(me(view)?.at ?? hex, hex) * briefing.ground.hex_metres;
    if (metres) facts.push(`${lengthOf(metres)} from you`);
    const here = whoIsAt(briefing, view, hex);
    const believed = this.#beliefs && whoIsAt(briefing, this.#beliefs, hex);
    const riders = (view.console?.couriers ?? []).filter(({ at }) => same(at, hex));
    fill(
      this.#note,
      h("b", {}, title),
      ` ${facts.join(", ")}. `,
      here && h("strong", {}, `${here}. `),
      believed && h("i", {}, `He believes: ${believed}. `),
      riders.map(({ id, text }) => `Courier ${id}: ${text} `),
    );
  }
}

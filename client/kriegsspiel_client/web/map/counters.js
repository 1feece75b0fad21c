// The counters of units: crossed belts for foot, half white for horse.

import { svg } from "../base/dom.js";
import { centre, DIRECTIONS } from "./hexes.js";

/**
 * @typedef {object} Piece
 * @property {string} key The same from one showing to the next, so that it slides.
 * @property {string} [id] Of its unit or contact.
 * @property {Hex} at
 * @property {string} colour
 * @property {Kind | undefined} kind
 * @property {string | null} facing
 * @property {string | null} formation For a person, his stance.
 * @property {string | null} state
 * @property {string} label
 * @property {number} rank Where there is room for only some labels, the highest are written.
 * @property {number} faded From 0 for fresh news to 1 for old.
 * @property {boolean} [ghost] It is believed, and laid over the truth.
 * @property {boolean} [chosen]
 */

/** @type {Record<string, number[]>} */
const SIZES = { line: [32, 12], column: [15, 24], square: [19, 19], skirmish: [32, 7] };

/** @param {string} d @param {string} part */
const path = (d, part) => svg("path", { d, class: part });

/** Facing north. @param {Piece} piece @param {Kind} kind */
function troops({ formation }, kind) {
  if (kind.serves_guns) {
    return [path("M-8-1v-10M0-1v-10M8-1v-10", "barrel"), path("M-12-2h24v9h-24z", "body")];
  }
  const [x, y] = (SIZES[formation ?? ""] ?? [26, 14]).map((side) => side / 2);
  const parts = [path(`M${-x} ${-y}H${x}V${y}H${-x}Z`, "body")];
  if (kind.load) parts.push(path("M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0", "belt"));
  else if (kind.mounted) parts.push(path(`M${-x} ${y}L${x} ${-y}V${y}Z`, "half"));
  else if (formation === "square") parts.push(path("M-4-4h8v8h-8z", "half"));
  else parts.push(path(`M${-x} ${-y}L${x} ${y}M${-x} ${y}L${x} ${-y}`, "belt"));
  return formation === "square" ? parts : [...parts, path(`M-4 ${-y}l4-5l4 5z`, "front")];
}

/** @param {Piece} piece */
function person({ formation, state, facing }) {
  if (state === "down")
    return [path("M-10-6l4-4l6 6l6-6l4 4l-6 6l6 6l-4 4l-6-6l-6 6l-4-4l6-6z", "body")];
  const [x, y] = formation === "prone" ? [7, 14] : formation === "crouching" ? [10, 8] : [13, 10];
  const head = svg("circle", { r: 4.5, cy: formation === "prone" ? -8 : 0, class: "half" });
  const body = svg("ellipse", { rx: x, ry: y, class: "body" });
  return [...(facing ? [path(`M3 0V${-y - 10}`, "barrel")] : []), body, head];
}

/** @param {Piece} piece */
function shape(piece) {
  const { kind, facing, state } = piece;
  const mark = { shaken: "!", broken: "!!", pinned: "!", wounded: "+" }[state ?? ""];
  const disc = svg("circle", { cx: 13, cy: -11, r: 6, class: "alarm" });
  const alarm = mark ? [disc, svg("text", { x: 13, y: -7.5 }, mark)] : [];
  if (!kind)
    return [svg("circle", { r: 10, class: "body" }), svg("text", { y: 5, class: "query" }, "?")];
  if (flies(piece)) return [path("M-4 9v-24", "barrel"), path("M-4-16h18l-5 6l5 6h-18z", "body")];
  const turn = facing ? 90 + 60 * DIRECTIONS.indexOf(facing) : 0;
  const parts = kind.body ? person(piece) : troops(piece, kind);
  return [svg("g", { transform: `rotate(${turn})` }, parts), ...alarm];
}

/** A general is a flag. @param {Piece} piece */
export const flies = ({ kind }) => Boolean(kind && !kind.troops && !kind.body);

/** Those in one hex are fanned out. @param {Piece[]} pieces @returns {[Piece, number, number][]} */
export function laidOut(pieces) {
  /** @type {Map<string, Piece[]>} */
  const stacks = new Map();
  for (const piece of pieces) {
    const key = `${piece.at} ${flies(piece)} ${Boolean(piece.ghost)}`;
    stacks.set(key, [...(stacks.get(key) ?? []), piece]);
  }
  return [...stacks.values()]
    .sort(([a], [b]) => Number(flies(a)) - Number(flies(b)))
    .flatMap((stack) =>
      stack.map((piece, n) => {
        const [x, y] = centre(piece.at);
        const out = (n - (stack.length - 1) / 2) * Math.min(9, 22 / stack.length);
        const place = flies(piece) ? [x + out + 2, y - 3 + out / 2] : [x + out * 0.6, y + out];
        return /** @type {[Piece, number, number]} */ ([piece, ...place]);
      }),
    );
}

export class Counters {
  element = svg("g", { class: "blocks" });
  /** @type {Map<string, {block: SVGGElement, looks: string}>} */
  #shown = new Map();

  /** @param {[Piece, number, number][]} placed */
  show(placed) {
    const before = this.#shown;
    this.#shown = new Map();
    for (const [piece, x, y] of placed) {
      const { key, kind, facing, formation, state, colour } = piece;
      const looks = String([kind?.noun, facing, formation, state]);
      const was = before.get(key);
      const block = was?.block ?? svg("g", { "data-piece": key });
      if (was?.looks !== looks) block.replaceChildren(...shape(piece));
      const { ghost, chosen, faded } = piece;
      const marks = { block: true, ghost, chosen, old: faded > 0, broken: state === "broken" };
      for (const [name, on] of Object.entries(marks)) block.classList.toggle(name, Boolean(on));
      block.style.transform = `translate(${x}px, ${y}px)`;
      block.style.opacity = String(1 - 0.6 * faded);
      block.style.setProperty("--side", colour);
      if (!was) this.element.append(block);
      this.#shown.set(key, { block, looks });
    }
    for (const [key, { block }] of before) if (!this.#shown.has(key)) block.remove();
  }
}
